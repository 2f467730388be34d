import { IsBoolean, IsEmail, IsOptional, IsString, Length } from "class-validator";

export class CreatePatientDto {
  @IsString() @Length(2, 80) name: string;
  @IsEmail() email: string;
  @IsOptional() @IsBoolean() insured?: boolean;
}
