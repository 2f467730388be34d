import { BadRequestException, ConflictException, Injectable, NotFoundException } from "@nestjs/common";
import { InjectRepository } from "@nestjs/typeorm";
import { ILike, Repository } from "typeorm";
import { CreatePatientDto } from "./dto/create-patient.dto";
import { ListPatientsQueryDto } from "./dto/list-patients-query.dto";
import { UpdatePatientDto } from "./dto/update-patient.dto";
import { Patient } from "./patient.entity";

@Injectable()
export class PatientsService {
  constructor(@InjectRepository(Patient) private readonly patients: Repository<Patient>) {}

  async create(dto: CreatePatientDto): Promise<Patient> {
    const email = dto.email.toLowerCase();
    if (await this.patients.existsBy({ email })) {
      throw new ConflictException(`${email} is already registered`);
    }
    return this.patients.save(this.patients.create({ ...dto, name: dto.name.trim(), email }));
  }

  async findAll({ search, page, limit }: ListPatientsQueryDto) {
    const [items, total] = await this.patients.findAndCount({
      where: search ? { name: ILike(`%${search}%`) } : {},
      order: { name: "ASC" },
      skip: (page - 1) * limit,
      take: limit,
    });
    return { items, total, page, pages: Math.ceil(total / limit) };
  }

  async findOne(id: number): Promise<Patient> {
    const patient = await this.patients.findOneBy({ id });
    if (!patient) throw new NotFoundException(`Patient ${id} not found`);
    return patient;
  }

  async update(id: number, dto: UpdatePatientDto): Promise<Patient> {
    const patient = await this.findOne(id);
    patient.name = dto.name?.trim() ?? patient.name;
    patient.insured = dto.insured ?? patient.insured;
    return this.patients.save(patient);
  }

  async charge(id: number, amountCents: number): Promise<void> {
    const patient = await this.findOne(id);
    patient.balanceCents += amountCents;
    await this.patients.save(patient);
  }

  async pay(id: number, amountCents: number) {
    const patient = await this.findOne(id);
    if (amountCents > patient.balanceCents) {
      throw new BadRequestException("Payment is more than the outstanding balance");
    }
    patient.balanceCents -= amountCents;
    await this.patients.save(patient);
    return { paidCents: amountCents, balanceCents: patient.balanceCents };
  }
}
