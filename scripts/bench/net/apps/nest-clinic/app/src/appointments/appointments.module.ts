import { Module } from "@nestjs/common";
import { TypeOrmModule } from "@nestjs/typeorm";
import { Doctor } from "../doctors/doctor.entity";
import { PatientsModule } from "../patients/patients.module";
import { Appointment } from "./appointment.entity";
import { AppointmentsController } from "./appointments.controller";
import { AppointmentsService } from "./appointments.service";

@Module({
  imports: [TypeOrmModule.forFeature([Appointment, Doctor]), PatientsModule],
  controllers: [AppointmentsController],
  providers: [AppointmentsService],
})
export class AppointmentsModule {}
