import { Type } from "class-transformer";
import { IsDate, IsDateString, IsIn, IsInt, Length } from "class-validator";

export class BookAppointmentDto {
  @IsInt() patientId: number;
  @IsInt() doctorId: number;
  @Type(() => Date) @IsDate() startsAt: Date;
  @IsIn([15, 30, 45, 60]) minutes: number;
}

export class ScheduleQueryDto {
  @Type(() => Number) @IsInt() doctorId: number;
  @IsDateString({ strict: true }) @Length(10, 10) date: string;
}
