import { spyNameOf } from "./reflection";

/** Deeper data may be circular. */
const MAX_DEPTH = 8;

interface SketchOptions {
  readonly keepsKeyOrder: boolean;
  /** Gives the sketch of an object that is not to be taken as plain data. */
  readonly inPlaceOf?: (value: object, depth: number) => string | undefined;
}

/**
 * Plain data as a string that is cheap to make and is never shown. Values that print differently get different ones.
 * It gives nothing for any other value.
 */
export function sketch(value: unknown, options: SketchOptions, depth = 0): string | undefined {
  if (typeof value === "string") return `${value.length}"${value}'`;
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : `${value}`;
  if (typeof value === "boolean" || value === null || value === undefined) return `${value}`;
  if (Object(value) !== value || depth >= MAX_DEPTH) return undefined;
  const special = options.inPlaceOf?.(value, depth);
  if (special !== undefined || typeof value !== "object") return special;

  const prototype: unknown = Object.getPrototypeOf(value);
  const keys = Reflect.ownKeys(value);
  const isList = prototype === Array.prototype && keys.length === (value as unknown[]).length + 1;
  if (!isList && (prototype !== Object.prototype || spyNameOf(value) !== undefined)) return undefined;
  if (keys.some((key) => typeof key === "symbol")) return undefined;
  if (!isList && !options.keepsKeyOrder) keys.sort();
  let text = isList ? "[" : "{";
  for (const key of keys as string[]) {
    const field = sketch((value as Record<string, unknown>)[key], options, depth + 1);
    if (field === undefined) return undefined;
    text += `${key}:${field},`;
  }
  return `${text}}`;
}
