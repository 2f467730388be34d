import { Module } from "@nestjs/common";
import { TypeOrmModule } from "@nestjs/typeorm";
import { Doctor } from "./doctor.entity";
import { DoctorsService } from "./doctors.service";

@Module({
  imports: [TypeOrmModule.forFeature([Doctor])],
  providers: [DoctorsService],
  exports: [DoctorsService],
})
export class DoctorsModule {}
