// The user's own ways to show a value.
import { messageOf, UserError } from "../errors";
import { attempt, isObject } from "./reflection";

/** What `printer` gives, or a snapshot serializer of Jest's. */
export type Printer = { test(value: never): unknown } & (
  { serialize(value: never, ...rest: never[]): string } | { print(value: never, ...rest: never[]): string }
);

type Class<Value> = abstract new (...parameters: never[]) => Value;

/** Shows the instances of a class, or the values that pass a test, as the text that `print` gives. */
export function printer<Value>(
  which: Class<Value> | ((value: unknown) => value is Value) | ((value: Value) => boolean),
  print: (value: Value) => string,
): Printer {
  if (typeof which !== "function" || typeof print !== "function")
    throw new TypeError(
      "printer takes a class or a test, and a function, as in printer(Money, (money) => money.format())",
    );
  const isClass =
    /^class\b/.test(String(which)) || (/^[A-Z]/.test(which.name) && which.prototype !== undefined);
  return {
    test: (value: Value) =>
      isClass ? isInstance(value, which) : (which as (value: Value) => boolean)(value),
    serialize: (value: Value) => print(value),
  };
}

export function isPrinter(value: unknown): boolean {
  return (
    isObject(value) &&
    typeof value.test === "function" &&
    typeof (value.serialize ?? value.print) === "function"
  );
}

/** Undefined if no printer takes the value. */
export function printedBy(printers: readonly Printer[], value: unknown): string | undefined {
  // A test meets every value, so one that reads a field of null has only said no.
  const own = printers.find((each) => attempt(() => Boolean(each.test(value as never))) === true);
  if (own === undefined) return undefined;
  const { format } = require("pretty-format") as typeof import("pretty-format");
  const plugins = printers.map((each) => ({
    ...each,
    test: (part: never) => attempt(() => Boolean(each.test(part))) === true,
  }));
  try {
    return format(value, { plugins: plugins as never, escapeString: false, printBasicPrototype: false });
  } catch (error) {
    throw new UserError(`a printer failed: ${messageOf(error)}`);
  }
}

/** Modules are loaded afresh, so the same class may be there twice. It is then known by its name. */
function isInstance(value: unknown, type: { name: string; prototype?: unknown }): boolean {
  for (
    let own: unknown = isObject(value) && Object.getPrototypeOf(value);
    isObject(own);
    own = Object.getPrototypeOf(own)
  )
    if (
      own === type.prototype ||
      (type.name !== "" && Object.hasOwn(own, "constructor") && own.constructor.name === type.name)
    )
      return true;
  return false;
}
