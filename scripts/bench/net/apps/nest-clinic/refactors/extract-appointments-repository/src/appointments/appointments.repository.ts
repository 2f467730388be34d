import { Injectable } from "@nestjs/common";
import { InjectRepository } from "@nestjs/typeorm";
import { Between, LessThan, MoreThan, Not, Repository } from "typeorm";
import { Appointment, AppointmentStatus } from "./appointment.entity";

const activeFor = (doctorId: number) => ({ doctorId, status: Not(AppointmentStatus.Cancelled) });

@Injectable()
export class AppointmentsRepository {
  constructor(@InjectRepository(Appointment) private readonly repository: Repository<Appointment>) {}

  add(fields: Partial<Appointment>) {
    return this.repository.save(this.repository.create(fields));
  }

  save(appointment: Appointment) {
    return this.repository.save(appointment);
  }

  findById(id: number) {
    return this.repository.findOneBy({ id });
  }

  findForDay(doctorId: number, date: string) {
    const startsAt = Between(new Date(`${date}T00:00:00Z`), new Date(`${date}T23:59:59Z`));
    return this.repository.find({
      where: { ...activeFor(doctorId), startsAt },
      relations: { patient: true },
      order: { startsAt: "ASC" },
    });
  }

  countOverlapping(doctorId: number, from: Date, to: Date) {
    return this.repository.countBy({
      ...activeFor(doctorId),
      startsAt: LessThan(to),
      endsAt: MoreThan(from),
    });
  }
}
