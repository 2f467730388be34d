// What a caller can learn of an object, beyond its own enumerable fields.
import { EventEmitter } from "node:events";
import { types } from "node:util";

export type Key = string | symbol;

/** Stands for what a getter or a conversion threw. */
export class Thrown {
  constructor(readonly error: unknown) {}
}

export function attempt(read: () => unknown): unknown {
  try {
    return read();
  } catch (error) {
    return new Thrown(error);
  }
}

// Taken before a search can watch it, so that our own looks are not put down to the code.
// eslint-disable-next-line @typescript-eslint/unbound-method
const { toString } = Function.prototype;

export function sourceOfFunction(value: object): string {
  return toString.call(value);
}

export function isObject(value: unknown): value is Record<Key, unknown> {
  return Object(value) === value;
}

/** A spy gives its name as a symbol, which a proxy of the user's that answers every key would not. */
export const SPY_NAME = Symbol.for("golden-assay.spy");

export function spyNameOf(value: unknown): string | undefined {
  const name = types.isProxy(value) ? attempt(() => Reflect.get(value as object, SPY_NAME)) : undefined;
  return typeof name === "symbol" ? name.description : undefined;
}

export function isError(value: unknown): value is Error {
  return (
    types.isNativeError(value) ||
    value instanceof Error ||
    Object.prototype.toString.call(value) === "[object DOMException]"
  );
}

/** An error's own name, or its class's when it has only inherited "Error". */
export function errorType(error: Error): string {
  return error.name === "Error" ? classNameOf(error) || error.name : String(error.name);
}

export function classNameOf(value: object): string {
  const type: unknown = (Object.getPrototypeOf(value) as { constructor?: unknown } | null)?.constructor;
  return typeof type === "function" ? String(type.name) : "";
}

const builtIns = new WeakMap<object, boolean>();

/** Whether a prototype is the language's or Node's. Their inner workings differ between versions. */
export function isBuiltIn(prototype: object): boolean {
  if (!builtIns.has(prototype)) builtIns.set(prototype, looksBuiltIn(prototype));
  return builtIns.get(prototype) as boolean;
}

function looksBuiltIn(prototype: object): boolean {
  const type: unknown = Object.getOwnPropertyDescriptor(prototype, "constructor")?.value;
  // The prototypes of iterators and generators have no constructor.
  if (typeof type !== "function")
    return (
      Object.hasOwn(prototype, Symbol.toStringTag) ||
      (Object.hasOwn(prototype, "next") && /\[native code\]/.test(String(Reflect.get(prototype, "next")))) ||
      isIteratorBase(prototype)
    );
  if (/\[native code\] \}$/.test(sourceOfFunction(type))) return true;
  return (
    type === EventEmitter ||
    /^(?:ClockDate|NodeError)$/.test(type.name) ||
    Reflect.get(globalThis, type.name) === type
  );
}

function isIteratorBase(prototype: object): boolean {
  return [Symbol.iterator, Symbol.asyncIterator].some(
    (key) => Object.hasOwn(prototype, key) && /\[native code\]/.test(String(Reflect.get(prototype, key))),
  );
}

/** The prototypes that the user's code or a package made, nearest first. */
export function ownPrototypesOf(value: object): object[] {
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (prototype === null) return [];
  return isBuiltIn(prototype) ? ownPrototypesOf(prototype) : [prototype, ...ownPrototypesOf(prototype)];
}

/** The inherited getters, and the inherited fields that hold data. */
export function inheritedKeysOf(
  value: object,
  prototypes: readonly object[],
): { getters: string[]; fields: string[] } {
  const seen = new Set(Object.getOwnPropertyNames(value));
  const [getters, fields]: [string[], string[]] = [[], []];
  for (const prototype of prototypes) {
    for (const [key, property] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (seen.has(key) || key === "constructor") continue;
      seen.add(key);
      if (property.get !== undefined) getters.push(key);
      else if ("value" in property && typeof property.value !== "function") fields.push(key);
    }
  }
  return { getters, fields };
}

/** The own fields that are not enumerable, and that hold data. */
export function hiddenKeysOf(value: object): string[] {
  return Object.getOwnPropertyNames(value).filter((key) => {
    // Even a look at a stack makes the engine write it, which may throw.
    if (key === "stack" && isError(value)) return false;
    const property = Object.getOwnPropertyDescriptor(value, key);
    const held: unknown = property?.value;
    const isMethod = typeof held === "function" && Object.keys(held).length === 0 && key !== "cause";
    return property?.enumerable === false && !isMethod && key !== "__esModule";
  });
}

export function symbolKeysOf(value: object): symbol[] {
  return Object.getOwnPropertySymbols(value).filter((key) =>
    Object.prototype.propertyIsEnumerable.call(value, key),
  );
}
