/** A mistake that the user can mend. It is shown without a stack, and the command exits 2. */
export class UserError extends Error {
  override readonly name = "UserError";
}

/** Errors cross realms under Jest, where `instanceof Error` fails, so they are read by shape. */
export function fieldOf(error: unknown, field: "name" | "message" | "code" | "stack"): string | undefined {
  const value: unknown = (Object(error) as Record<string, unknown>)[field];
  return typeof value === "string" ? value : undefined;
}

export function messageOf(error: unknown): string {
  return fieldOf(error, "message") ?? String(error);
}
