import {
  Body,
  Controller,
  Get,
  HttpCode,
  Param,
  ParseIntPipe,
  Patch,
  Post,
  Query,
  UseGuards,
} from "@nestjs/common";
import { Roles, StaffGuard } from "../auth/staff.guard";
import { CreatePatientDto, ListPatientsDto, PaymentDto, UpdatePatientDto } from "./dto/patient.dto";
import { PatientsService } from "./patients.service";

@Controller("patients")
@UseGuards(StaffGuard)
export class PatientsController {
  constructor(private readonly patientsService: PatientsService) {}

  @Post()
  create(@Body() dto: CreatePatientDto) {
    return this.patientsService.create(dto);
  }

  @Get()
  findAll(@Query() query: ListPatientsDto) {
    return this.patientsService.findAll(query);
  }

  @Get(":id")
  findOne(@Param("id", ParseIntPipe) id: number) {
    return this.patientsService.findOne(id);
  }

  @Patch(":id")
  update(@Param("id", ParseIntPipe) id: number, @Body() dto: UpdatePatientDto) {
    return this.patientsService.update(id, dto);
  }

  @Post(":id/payments")
  @Roles("reception")
  @HttpCode(200)
  pay(@Param("id", ParseIntPipe) id: number, @Body() dto: PaymentDto) {
    return this.patientsService.pay(id, dto.amountCents);
  }
}
