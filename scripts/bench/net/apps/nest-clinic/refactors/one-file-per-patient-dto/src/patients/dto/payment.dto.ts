import { IsInt, IsPositive } from "class-validator";

export class PaymentDto {
  @IsInt() @IsPositive() amountCents: number;
}
