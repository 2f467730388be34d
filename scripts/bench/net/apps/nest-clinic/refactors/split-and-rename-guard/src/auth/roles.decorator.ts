import { SetMetadata } from "@nestjs/common";

export type Role = "reception" | "doctor";
export const ROLES_KEY = "roles";
export const RequireRole = (...roles: Role[]) => SetMetadata(ROLES_KEY, roles);
