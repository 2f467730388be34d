import { BadRequestException, ConflictException, Injectable, NotFoundException } from "@nestjs/common";
import { InjectRepository } from "@nestjs/typeorm";
import { Between, LessThan, MoreThan, Not, Repository } from "typeorm";
import { DoctorsService } from "../doctors/doctors.service";
import { PatientsService } from "../patients/patients.service";
import { Appointment, AppointmentStatus } from "./appointment.entity";
import { BookAppointmentDto } from "./dto/appointment.dto";

const HOUR_MS = 60 * 60 * 1000;
const FREE_CANCELLATION_HOURS = 24;
const INSURED_SHARE = 0.2;
const CREDIT_LIMIT_CENTS = 20_000;

@Injectable()
export class AppointmentsService {
  constructor(
    @InjectRepository(Appointment) private readonly appointments: Repository<Appointment>,
    private readonly doctorsService: DoctorsService,
    private readonly patientsService: PatientsService,
  ) {}

  async book({ patientId, doctorId, startsAt, minutes }: BookAppointmentDto): Promise<Appointment> {
    if (startsAt.getTime() <= Date.now()) throw new BadRequestException("startsAt must be in the future");

    const patient = await this.patientsService.findOne(patientId);
    if (patient.balanceCents > CREDIT_LIMIT_CENTS) {
      throw new ConflictException("The outstanding balance must be settled first");
    }

    const doctor = await this.doctorsService.findActive(doctorId);
    const from = startsAt.getUTCHours() * 60 + startsAt.getUTCMinutes();
    if (from < doctor.startHour * 60 || from + minutes > doctor.endHour * 60) {
      throw new BadRequestException(`${doctor.name} works from ${doctor.startHour} to ${doctor.endHour}`);
    }

    const endsAt = new Date(startsAt.getTime() + minutes * 60_000);
    await this.assertFree(doctorId, startsAt, endsAt);

    const fullFee = (doctor.hourlyRateCents * minutes) / 60;
    const feeCents = Math.round(patient.insured ? fullFee * INSURED_SHARE : fullFee);
    return this.appointments.save(
      this.appointments.create({ patientId, doctorId, startsAt, endsAt, feeCents }),
    );
  }

  async schedule(doctorId: number, date: string) {
    const doctor = await this.doctorsService.findActive(doctorId);
    const appointments = await this.appointments.find({
      where: {
        doctorId,
        status: Not(AppointmentStatus.Cancelled),
        startsAt: Between(new Date(`${date}T00:00:00Z`), new Date(`${date}T23:59:59Z`)),
      },
      relations: { patient: true },
      order: { startsAt: "ASC" },
    });

    let expectedCents = 0;
    const slots = [];
    for (const { id, startsAt, endsAt, status, patient, feeCents } of appointments) {
      expectedCents += feeCents;
      slots.push({ id, startsAt, endsAt, status, patient: patient.name });
    }
    return { doctor: doctor.name, date, slots, expectedCents };
  }

  async cancel(id: number) {
    const appointment = await this.getBooked(id);
    const noticeHours = (appointment.startsAt.getTime() - Date.now()) / HOUR_MS;
    const penaltyCents = noticeHours < FREE_CANCELLATION_HOURS ? Math.round(appointment.feeCents / 2) : 0;

    appointment.status = AppointmentStatus.Cancelled;
    await this.appointments.save(appointment);
    if (penaltyCents > 0) await this.patientsService.charge(appointment.patientId, penaltyCents);
    return { id, status: appointment.status, penaltyCents };
  }

  async complete(id: number): Promise<Appointment> {
    const appointment = await this.getBooked(id);
    appointment.status = AppointmentStatus.Completed;
    await this.appointments.save(appointment);
    await this.patientsService.charge(appointment.patientId, appointment.feeCents);
    return appointment;
  }

  private async getBooked(id: number): Promise<Appointment> {
    const appointment = await this.appointments.findOneBy({ id });
    if (!appointment) throw new NotFoundException(`Appointment ${id} not found`);
    if (appointment.status !== AppointmentStatus.Booked) {
      throw new ConflictException(`Appointment ${id} is already ${appointment.status}`);
    }
    return appointment;
  }

  private async assertFree(doctorId: number, startsAt: Date, endsAt: Date): Promise<void> {
    const clashes = await this.appointments.countBy({
      doctorId,
      status: Not(AppointmentStatus.Cancelled),
      startsAt: LessThan(endsAt),
      endsAt: MoreThan(startsAt),
    });
    if (clashes > 0) throw new ConflictException("That slot is already taken");
  }
}
