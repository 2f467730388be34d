import { Module } from "@nestjs/common";
import { AppointmentsModule } from "./appointments/appointments.module";
import { DatabaseModule } from "./database/database.module";
import { PatientsModule } from "./patients/patients.module";

@Module({ imports: [DatabaseModule, PatientsModule, AppointmentsModule] })
export class AppModule {}
