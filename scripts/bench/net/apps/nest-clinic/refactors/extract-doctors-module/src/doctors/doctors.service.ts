import { Injectable, NotFoundException } from "@nestjs/common";
import { InjectRepository } from "@nestjs/typeorm";
import { Repository } from "typeorm";
import { Doctor } from "./doctor.entity";

@Injectable()
export class DoctorsService {
  constructor(@InjectRepository(Doctor) private readonly doctors: Repository<Doctor>) {}

  async findActive(id: number): Promise<Doctor> {
    const doctor = await this.doctors.findOneBy({ id, active: true });
    if (!doctor) throw new NotFoundException(`Doctor ${id} not found`);
    return doctor;
  }
}
