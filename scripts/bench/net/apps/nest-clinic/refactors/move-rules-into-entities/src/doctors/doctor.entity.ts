import { Column, Entity, PrimaryGeneratedColumn } from "typeorm";

@Entity()
export class Doctor {
  @PrimaryGeneratedColumn() id: number;
  @Column() name: string;
  @Column() hourlyRateCents: number;
  @Column({ default: 9 }) startHour: number;
  @Column({ default: 17 }) endHour: number;
  @Column({ default: true }) active: boolean;

  worksDuring(startsAt: Date, minutes: number): boolean {
    const from = startsAt.getUTCHours() * 60 + startsAt.getUTCMinutes();
    return from >= this.startHour * 60 && from + minutes <= this.endHour * 60;
  }
}
