import { Column, Entity, PrimaryGeneratedColumn } from "typeorm";

const CREDIT_LIMIT_CENTS = 20_000;

@Entity()
export class Patient {
  @PrimaryGeneratedColumn() id: number;
  @Column() name: string;
  @Column({ unique: true }) email: string;
  @Column({ default: false }) insured: boolean;
  @Column({ default: 0 }) balanceCents: number;

  isOverCreditLimit(): boolean {
    return this.balanceCents > CREDIT_LIMIT_CENTS;
  }
}
