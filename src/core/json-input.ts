import { UserError } from "./errors";

/** An input as JSON text: it crosses processes, and parsing gives each run its own copy. */
export type JsonInput = string;

/** Writes an input as JSON. Whatever JSON would drop or alter is an error that names its place. */
export function toJsonInput(value: unknown, place: string): JsonInput {
  return isSimple(value, SIMPLE_DEPTH) ? JSON.stringify(value) : writeWithCare(value, place, []);
}

const SIMPLE_DEPTH = 8;

/** True of nearly every input, and quicker to ask than to keep track of places. */
function isSimple(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return isScalar(value) && !Object.is(value, -0);
  if (depth === 0 || !(Array.isArray(value) || isPlainObject(value))) return false;
  return (Array.isArray(value) ? [...(value as unknown[])] : Object.values(value)).every((part) =>
    isSimple(part, depth - 1),
  );
}

function isScalar(value: unknown): boolean {
  return value === null || Number.isFinite(value) || typeof value === "string" || typeof value === "boolean";
}

function writeWithCare(value: unknown, place: string, parents: readonly unknown[]): JsonInput {
  if (Object.is(value, -0)) return "-0";
  if (isScalar(value)) return JSON.stringify(value);
  if (parents.includes(value)) throw new UserError(`${place} is circular, and an input must be a JSON value`);
  const lineage = [...parents, value];
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => writeWithCare(item, `${place}[${index}]`, lineage)).join(",")}]`;
  }
  if (!isPlainObject(value)) {
    throw new UserError(
      `${place} is ${kindOf(value)}, and an input must be a JSON value. Build it inside run.`,
    );
  }
  const fields = Object.entries(value).map(
    ([key, field]) => `${JSON.stringify(key)}:${writeWithCare(field, `${place}.${key}`, lineage)}`,
  );
  return `{${fields.join(",")}}`;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function kindOf(value: unknown): string {
  if (typeof value === "object") return `an instance of ${value?.constructor.name}`;
  return typeof value === "number" || value === undefined ? String(value) : `a ${typeof value}`;
}
