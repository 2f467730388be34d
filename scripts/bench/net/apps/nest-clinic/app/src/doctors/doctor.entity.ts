import { Column, Entity, PrimaryGeneratedColumn } from "typeorm";

@Entity()
export class Doctor {
  @PrimaryGeneratedColumn() id: number;
  @Column() name: string;
  @Column() hourlyRateCents: number;
  @Column({ default: 9 }) startHour: number;
  @Column({ default: 17 }) endHour: number;
  @Column({ default: true }) active: boolean;
}
