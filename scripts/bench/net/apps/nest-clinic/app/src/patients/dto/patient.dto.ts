import { Type } from "class-transformer";
import {
  IsBoolean,
  IsEmail,
  IsInt,
  IsOptional,
  IsPositive,
  IsString,
  Length,
  Max,
  Min,
} from "class-validator";

export class CreatePatientDto {
  @IsString() @Length(2, 80) name: string;
  @IsEmail() email: string;
  @IsOptional() @IsBoolean() insured?: boolean;
}

export class UpdatePatientDto {
  @IsOptional() @IsString() @Length(2, 80) name?: string;
  @IsOptional() @IsBoolean() insured?: boolean;
}

export class ListPatientsDto {
  @IsOptional() @IsString() search?: string;
  @Type(() => Number) @IsInt() @Min(1) page = 1;
  @Type(() => Number) @IsInt() @Min(1) @Max(50) limit = 20;
}

export class PaymentDto {
  @IsInt() @IsPositive() amountCents: number;
}
