// Turns plain data into the expression that makes it again. The data may come from a test runner's realm.
import { isUtf8 } from "node:buffer";
import { types } from "node:util";
import { classNameOf, isError, isObject } from "../../core/print/reflection";
import {
  call,
  construct,
  list,
  record,
  scalar,
  type Expression,
  type Scalar,
} from "../../core/script/script";

/** In characters, roughly. */
export const MAX_VALUE = 50_000;

export class TooLarge extends Error {}

/** Undefined for what is more than data: a function, an instance, a getter or a cycle. None of the user's code runs. */
export function expressionOf(value: unknown): Expression | undefined {
  const ancestors: unknown[] = [];
  let size = 0;

  function visit(part: unknown): Expression | undefined {
    size += typeof part === "string" ? part.length + 4 : ArrayBuffer.isView(part) ? part.byteLength : 8;
    if (size > MAX_VALUE) throw new TooLarge();
    if (!isObject(part)) return typeof part === "symbol" ? undefined : scalar(part as Scalar);
    if (typeof part === "function" || types.isProxy(part) || ancestors.includes(part)) return undefined;
    ancestors.push(part);
    const made = builtIn(part) ?? (isPlain(part) ? fieldsOf(part) : undefined);
    ancestors.pop();
    return made;
  }

  function all(items: Iterable<unknown>): Expression | undefined {
    const made: Expression[] = [];
    for (const item of items) {
      const expression = visit(item);
      if (expression === undefined) return undefined;
      made.push(expression);
    }
    return list(made);
  }

  function fieldsOf(owner: object, keys = Object.keys(owner)): Expression | undefined {
    const fields = keys.map((key) => Object.getOwnPropertyDescriptor(owner, key) ?? {});
    const values = fields.every((field) => "value" in field)
      ? all(fields.map((field): unknown => field.value))
      : undefined;
    return values?.kind === "list"
      ? record(values.items.map((item, index) => [keys[index] as string, item]))
      : undefined;
  }

  function builtIn(part: object): Expression | undefined {
    const holding = (type: string, items: Iterable<unknown>): Expression | undefined => {
      const made = all(items);
      return made && construct(type, made);
    };
    if (Array.isArray(part)) return all(part);
    if (types.isDate(part))
      return construct("Date", scalar(Number.isNaN(part.getTime()) ? NaN : part.toISOString()));
    if (types.isRegExp(part)) return { kind: "pattern", source: part.source, flags: part.flags };
    if (Buffer.isBuffer(part)) return bytesOf(part);
    if (types.isTypedArray(part)) return holding(classNameOf(part), part);
    if (types.isMap(part) || types.isSet(part)) return holding(types.isMap(part) ? "Map" : "Set", part);
    if (part instanceof URL || part instanceof URLSearchParams)
      return construct(classNameOf(part), scalar(String(part)));
    return isError(part) ? errorFrom(part) : undefined;
  }

  /** An error keeps those of its fields that are data. */
  function errorFrom(error: Error): Expression {
    const keys = [...new Set([...Object.keys(error), ...(Object.hasOwn(error, "cause") ? ["cause"] : [])])];
    const kept = keys.flatMap((key) => {
      const field = key === "stack" ? undefined : fieldsOf(error, [key]);
      return field?.kind === "record" ? field.fields : [];
    });
    const className = classNameOf(error) === "NodeError" ? error.name : classNameOf(error);
    const name =
      keys.includes("name") || error.name === "Error" || error.name === className
        ? []
        : [["name", scalar(error.name)] as const];
    const fields = [...name, ...kept];
    return call(
      "errorOf",
      scalar(className),
      scalar(String(error.message)),
      ...(fields.length > 0 ? [record(fields)] : []),
    );
  }

  return visit(value);
}

export function bytesOf(bytes: Buffer): Expression {
  return isUtf8(bytes)
    ? call("Buffer.from", scalar(bytes.toString()))
    : call("Buffer.from", scalar(bytes.toString("base64")), scalar("base64"));
}

export function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value) as object | null;
  return (
    prototype === null ||
    (Object.getPrototypeOf(prototype) === null &&
      Object.keys(prototype).length === 0 &&
      /^(?:Object|)$/.test(classNameOf(value)))
  );
}

/** A proxy may not give anything else in place of such a field. */
export function isFixed(owner: object, key: PropertyKey): boolean {
  const field = Object.getOwnPropertyDescriptor(owner, key);
  return field?.configurable === false && field.writable === false;
}
