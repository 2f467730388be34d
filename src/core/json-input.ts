import { UserError } from "./errors";

/** An input as JSON text: it crosses processes, and parsing gives each run its own copy. */
export type JsonInput = string;

/** Writes an input as JSON. Whatever JSON would drop or alter is an error that names its place. */
export function toJsonInput(value: unknown, place: string, parents: readonly unknown[] = []): JsonInput {
  if (Object.is(value, -0)) return "-0";
  if (isScalar(value)) return JSON.stringify(value);
  if (parents.includes(value)) throw new UserError(`${place} is circular, and an input must be a JSON value`);
  const lineage = [...parents, value];
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => toJsonInput(item, `${place}[${index}]`, lineage)).join(",")}]`;
  }
  if (!isPlainObject(value)) {
    throw new UserError(
      `${place} is ${kindOf(value)}, and an input must be a JSON value. Build it inside run.`,
    );
  }
  const fields = Object.entries(value).map(
    ([key, field]) => `${JSON.stringify(key)}:${toJsonInput(field, `${place}.${key}`, lineage)}`,
  );
  return `{${fields.join(",")}}`;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function isScalar(value: unknown): boolean {
  return value === null || Number.isFinite(value) || typeof value === "string" || typeof value === "boolean";
}

function kindOf(value: unknown): string {
  if (typeof value === "object") return `an instance of ${value?.constructor.name}`;
  return typeof value === "number" || value === undefined ? String(value) : `a ${typeof value}`;
}
