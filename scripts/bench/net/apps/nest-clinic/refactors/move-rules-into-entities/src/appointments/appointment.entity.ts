import { Column, Entity, ManyToOne, PrimaryGeneratedColumn } from "typeorm";
import { Patient } from "../patients/patient.entity";

const HOUR_MS = 60 * 60 * 1000;
const FREE_CANCELLATION_HOURS = 24;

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

  /** Marks the appointment as cancelled and returns the penalty in cents. */
  cancel(now: number): number {
    this.status = AppointmentStatus.Cancelled;
    const noticeHours = (this.startsAt.getTime() - now) / HOUR_MS;
    return noticeHours < FREE_CANCELLATION_HOURS ? Math.round(this.feeCents / 2) : 0;
  }
}
