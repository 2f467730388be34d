import {
  CanActivate,
  ExecutionContext,
  Injectable,
  SetMetadata,
  UnauthorizedException,
} from "@nestjs/common";
import { Reflector } from "@nestjs/core";
import type { Request } from "express";

export type Role = "reception" | "doctor";
export const Roles = (...roles: Role[]) => SetMetadata("roles", roles);

@Injectable()
export class StaffGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<Request>();
    const role = this.roleFor(request.headers["x-api-key"]);
    if (!role) throw new UnauthorizedException("Missing or unknown API key");

    const allowed = this.reflector.get<Role[] | undefined>("roles", context.getHandler());
    return !allowed || allowed.includes(role);
  }

  private roleFor(key: unknown): Role | undefined {
    if (!key) return undefined;
    if (key === process.env.DOCTOR_API_KEY) return "doctor";
    if (key === process.env.RECEPTION_API_KEY) return "reception";
    return undefined;
  }
}
