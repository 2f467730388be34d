import { Body, Controller, Get, HttpCode, Param, ParseIntPipe, Post, Query, UseGuards } from "@nestjs/common";
import { Roles, StaffGuard } from "../auth/staff.guard";
import { AppointmentsService } from "./appointments.service";
import { BookAppointmentDto, ScheduleQueryDto } from "./dto/appointment.dto";

@Controller("appointments")
@UseGuards(StaffGuard)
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
  @Roles("doctor")
  @HttpCode(200)
  complete(@Param("id", ParseIntPipe) id: number) {
    return this.appointmentsService.complete(id);
  }
}
