import { spyNameOf } from "./reflection";

/** Deeper data may be circular. */
const MAX_DEPTH = 8;

interface SketchOptions {
  readonly keepsKeyOrder: boolean;
  readonly isSpecial?: (value: object) => boolean;
}

/**
 * Plain data as a string that is cheap to make and is never shown. Values that print differently get different ones.
 * It gives nothing for any other value, or for one that holds something `isSpecial`.
 */
export function sketch(value: unknown, options: SketchOptions, depth = 0): string | undefined {
  if (typeof value === "string") return `${value.length}"${value}`;
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : `${value}`;
  if (typeof value === "boolean" || value === null || value === undefined) return `${value}`;
  if (typeof value !== "object" || depth === MAX_DEPTH || options.isSpecial?.(value)) return undefined;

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
