import { Column, Entity, ManyToOne, PrimaryGeneratedColumn } from "typeorm";
import { Patient } from "../patients/patient.entity";

export enum AppointmentStatus {
  Booked = "booked",
  Cancelled = "cancelled",
  Completed = "completed",
}

@Entity()
export class Appointment {
  @PrimaryGeneratedColumn() id: number;
  @Column() doctorId: number;
  @Column() patientId: number;
  @ManyToOne(() => Patient) patient: Patient;
  @Column() startsAt: Date;
  @Column() endsAt: Date;
  @Column() feeCents: number;
  @Column({ type: "varchar", default: AppointmentStatus.Booked }) status: AppointmentStatus;
}
