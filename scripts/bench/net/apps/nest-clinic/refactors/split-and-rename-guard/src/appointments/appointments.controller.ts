import { Body, Controller, Get, HttpCode, Param, ParseIntPipe, Post, Query, UseGuards } from "@nestjs/common";
import { ApiKeyGuard } from "../auth/api-key.guard";
import { RequireRole } from "../auth/roles.decorator";
import { AppointmentsService } from "./appointments.service";
import { BookAppointmentDto, ScheduleQueryDto } from "./dto/appointment.dto";

@Controller("appointments")
@UseGuards(ApiKeyGuard)
export class AppointmentsController {
  constructor(private readonly appointmentsService: AppointmentsService) {}

  @Post()
  book(@Body() dto: BookAppointmentDto) {
    return this.appointmentsService.book(dto);
  }

  @Get()
  schedule(@Query() query: ScheduleQueryDto) {
    return this.appointmentsService.schedule(query.doctorId, query.date);
  }

  @Post(":id/cancel")
  @HttpCode(200)
  cancel(@Param("id", ParseIntPipe) id: number) {
    return this.appointmentsService.cancel(id);
  }

  @Post(":id/complete")
  @RequireRole("doctor")
  @HttpCode(200)
  complete(@Param("id", ParseIntPipe) id: number) {
    return this.appointmentsService.complete(id);
  }
}
