// How release 0.1.0 printed. It is kept only to tell which masters need no more than an upgrade, so never change it.
import { types } from "node:util";
import type { NewPlugin } from "pretty-format";
import { outcomeOf, type Ending } from "../function-output";
import { isPlainObject } from "../json-input";
import { lazy } from "../lazy";
import type { Outcome } from "../outputs";
import type { Scrubber } from "../scrub";
import { Describer } from "./describe";

const prettyFormat = lazy(() => require("pretty-format") as typeof import("pretty-format"));
const MAX_YIELDED = 1_000_000;

/** That release also ignored the exit code, and whatever went straight to a descriptor. */
export function earlierOutcomeOf(printed: string, ending: Ending, scrubbers?: readonly Scrubber[]): Outcome {
  const describe = (error: unknown): string =>
    isError(error) ? `${errorType(error)}: ${error.message}` : printValue(error);
  const text = ending.kind === "threw" ? describe(ending.error) : printValue(ending.value);
  return outcomeOf({ printed }, { ending, describer: new Describer(), printed: text }, scrubbers);
}

export function printValue(value: unknown): string {
  return prettyFormat().format(value, {
    callToJSON: false,
    printBasicPrototype: false,
    plugins: [revealHiddenState()],
  });
}

/** An error's own name, or its class's when it has only inherited "Error". */
function errorType(error: Error): string {
  return error.name === "Error" ? error.constructor.name || error.name : error.name;
}

function isError(value: unknown): value is Error {
  return types.isNativeError(value) || value instanceof Error;
}

/** Prints what pretty-format leaves out: where a cycle leads, and state that is not in own keys. */
function revealHiddenState(): NewPlugin {
  let handedBack: unknown;
  const ancestors: object[] = [];
  return {
    test(value: unknown) {
      const isHandedBack = value === handedBack;
      handedBack = undefined;
      return typeof value === "object" && value !== null && !isHandedBack;
    },
    serialize(value: object, config, indentation, depth, _refs, printer) {
      if (ancestors.includes(value)) return `[Circular: ${ancestors.length - ancestors.indexOf(value)} up]`;
      const print = (part: unknown): string => printer(part, config, indentation, depth, []);
      ancestors.push(value);
      const hidden = hiddenStateOf(value);
      const label = hidden?.label ?? print((handedBack = value));
      const printed = hidden === undefined ? label : `${label} ${print(hidden.state)}`;
      ancestors.pop();
      return printed;
    },
  };
}

/** `state` is printed after `label`, or after the value's usual form if there is no label. */
function hiddenStateOf(value: object): { label?: string; state: unknown } | undefined {
  if (isPlainObject(value) || ArrayBuffer.isView(value) || types.isArrayBuffer(value)) return undefined;
  if (types.isBoxedPrimitive(value)) return { label: value.constructor.name, state: value.valueOf() };
  const fields = Object.entries(value);
  if (isError(value)) {
    const causes = ["cause", "errors"].filter((key) => Object.hasOwn(value, key));
    const state = Object.fromEntries([
      ...fields,
      ...causes.map((key) => [key, Reflect.get(value, key)] as const),
    ]);
    return { label: `[${errorType(value)}: ${value.message}]`, state };
  }
  if (
    Array.isArray(value) ||
    [types.isMap, types.isSet, types.isDate, types.isRegExp].some((is) => is(value))
  ) {
    const extras = Array.isArray(value) ? fields.filter(([key]) => !/^\d+$/.test(key)) : fields;
    return extras.length === 0 ? undefined : { state: Object.fromEntries(extras) };
  }
  const state = fields.length === 0 ? publicViewOf(value) : undefined;
  return state === undefined ? undefined : { label: value.constructor.name || "Iterator", state };
}

/** What an object with only private fields, such as a URL, tells about itself. */
function publicViewOf(value: object): unknown {
  if ("toJSON" in value && typeof value.toJSON === "function") return Reflect.apply(value.toJSON, value, []);
  if (Symbol.iterator in value) return yieldedBy(value as Iterable<unknown>);
  const view: Record<string, unknown> = {};
  for (
    let owner = value;
    Reflect.getPrototypeOf(owner) !== null;
    owner = Reflect.getPrototypeOf(owner) as object
  ) {
    for (const [key, property] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (property.get !== undefined) view[key] = Reflect.get(value, key);
      else if (key === "toString") view[key] = (value as { toString(): string }).toString();
    }
  }
  return Object.keys(view).length === 0 ? undefined : view;
}

function yieldedBy(iterable: Iterable<unknown>): unknown[] {
  const items: unknown[] = [];
  for (const item of iterable) {
    if (items.push(item) > MAX_YIELDED) throw new Error("an iterator in it yields over 1,000,000 values");
  }
  return items;
}
