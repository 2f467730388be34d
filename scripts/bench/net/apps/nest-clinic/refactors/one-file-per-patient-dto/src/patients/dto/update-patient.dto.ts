import { IsBoolean, IsOptional, IsString, Length } from "class-validator";

export class UpdatePatientDto {
  @IsOptional() @IsString() @Length(2, 80) name?: string;
  @IsOptional() @IsBoolean() insured?: boolean;
}
