import { NotFoundException } from "@nestjs/common";

export function orNotFound<T>(entity: T | null, label: string, id: number): T {
  if (!entity) throw new NotFoundException(`${label} ${id} not found`);
  return entity;
}
