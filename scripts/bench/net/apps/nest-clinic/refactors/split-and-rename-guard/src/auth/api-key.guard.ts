import { CanActivate, ExecutionContext, Injectable, UnauthorizedException } from "@nestjs/common";
import { Reflector } from "@nestjs/core";
import type { Request } from "express";
import { Role, ROLES_KEY } from "./roles.decorator";

@Injectable()
export class ApiKeyGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean {
    const request = context.switchToHttp().getRequest<Request>();
    const role = this.identify(request.headers["x-api-key"]);
    if (!role) throw new UnauthorizedException("Missing or unknown API key");

    const allowed = this.reflector.get<Role[] | undefined>(ROLES_KEY, context.getHandler());
    return allowed?.includes(role) ?? true;
  }

  private identify(key: unknown): Role | undefined {
    if (!key) return undefined;
    if (key === process.env.DOCTOR_API_KEY) return "doctor";
    if (key === process.env.RECEPTION_API_KEY) return "reception";
    return undefined;
  }
}
