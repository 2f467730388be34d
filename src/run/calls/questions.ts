// Data is shown, and an object with methods is asked. This tells the two apart, and finds what such an object can be asked.
import type { Asking } from "../../core/plan";
import {
  attempt,
  classNameOf,
  inheritedKeysOf,
  isObject,
  ownPrototypesOf,
  spyNameOf,
  Thrown,
} from "../../core/print/reflection";
import { call, callback, named, record, type Expression } from "../../core/script/script";
import type { LoadedCode } from "./loaded-code";
import { isOffLimits } from "./machinery";

export interface Answer {
  readonly key: string;
  /** The question, put to the object at this path. */
  readonly askedOf: (path: readonly string[]) => Expression;
  readonly value: unknown;
}

const MAX_QUESTIONS = 10;
const MAX_DEPTH = 3;
const CONVERSIONS = ["toJSON", "toString"];

const prototypesWithMethods = new WeakMap<object, boolean>();

export class Questions {
  /** The script's own callbacks, which make no methods of the record that holds them. */
  readonly callbacks = new WeakSet<object>();

  constructor(
    private readonly code: LoadedCode,
    private readonly dataClasses: readonly string[],
    private readonly asking?: Asking,
  ) {}

  /** Lists, errors, streams and the like have ways of their own to be shown. */
  hasBehaviour(value: object): boolean {
    const prototype = Object.getPrototypeOf(value) as object | null;
    if (prototype === Array.prototype || !this.isOrdinary(value)) return false;
    if (prototype !== Object.prototype && this.dataClasses.includes(classNameOf(value))) return false;
    const isMethod = (field: unknown): boolean =>
      typeof field === "function" && !this.callbacks.has(field) && !spyNameOf(field);
    return (
      (prototype !== null && hasMethods(prototype, value)) ||
      Object.keys(value).some((key) => isMethod(Object.getOwnPropertyDescriptor(value, key)?.value))
    );
  }

  /** An instance that holds fields and does nothing. */
  isDataInstance(value: object): boolean {
    return (
      Object.getPrototypeOf(value) !== Object.prototype &&
      this.isOrdinary(value) &&
      !this.hasBehaviour(value) &&
      ownPrototypesOf(value).length > 0
    );
  }

  /** What a search may learn of an object without changing it. What fails, or gives only another of its kind, is left out. */
  answersOf(object: object): Answer[] {
    if (this.asking === undefined) return [];
    const { methods, never } = this.asking;
    const prototypes = ownPrototypesOf(object);
    // By custom, `$` marks what a library shares only with its plugins.
    const isPublic = (key: string): boolean =>
      !key.startsWith("$") && !never.includes(key) && !isOffLimits(key, object, this.code);
    const isOwnMethod = (key: string): boolean =>
      [object, ...prototypes].some(
        (holder) => typeof Object.getOwnPropertyDescriptor(holder, key)?.value === "function",
      );
    const read = (key: string): Answer => ({
      key,
      askedOf: (path) => named(...path, key),
      value: attempt(() => Reflect.get(object, key)),
    });
    const called = (key: string): Answer => ({
      key,
      askedOf: (path) => ({ ...call(""), path: [...path, key] }),
      value: attempt(() => (Reflect.get(object, key) as () => unknown).call(object)),
    });
    const fields = [...Object.keys(object), ...inheritedKeysOf(object, prototypes).getters]
      .filter(isPublic)
      .sort();
    const queries = [...new Set([...CONVERSIONS, ...methods])].filter(
      (key) => isOwnMethod(key) && isPublic(key),
    );
    const items = (): Answer => ({
      key: "items",
      askedOf: (path) => call("Array.from", named(...path)),
      value: attempt(() => firstItemsOf(object as Iterable<unknown>)),
    });
    return [...fields.map(read), ...(Symbol.iterator in object ? [items()] : []), ...queries.map(called)]
      .filter(({ value }) => isWorthShowing(value, object))
      .slice(0, MAX_QUESTIONS + fields.length);
  }

  /** The steps that show what the look of a variable's value leaves out. */
  stepsFor(variable: string, value: unknown): Expression[] {
    if (!isObject(value)) return [];
    if (!this.hasBehaviour(value)) return [this.opened(named(variable), [value], 0) ?? []].flat();
    return this.answersOf(value).map(
      ({ askedOf, value: answer }) => this.opened(askedOf([variable]), [answer], 1) ?? askedOf([variable]),
    );
  }

  /** A question that looks into the objects with methods in some values, which `source` gives. Nothing if there are none. */
  private opened(source: Expression, values: readonly unknown[], depth: number): Expression | undefined {
    const objects = values
      .flatMap(itemsIn)
      .filter((each) => isObject(each) && this.isOrdinary(each)) as object[];
    if (objects.length === 0 || depth >= MAX_DEPTH) return undefined;
    const answers = objects.map((each) => (this.hasBehaviour(each) ? this.answersOf(each) : fieldsOf(each)));
    // Objects of several classes are asked only what they all can answer.
    const fields = (answers[0] ?? []).flatMap(({ key, askedOf }) => {
      const all = answers.flatMap((own) => own.find((each) => each.key === key) ?? []);
      const inner = this.opened(
        askedOf(["x"]),
        all.map(({ value }) => value),
        depth + 1,
      );
      return all.length === objects.length ? [{ key, inner, question: inner ?? askedOf(["x"]) }] : [];
    });
    const hidesSomething =
      objects.some((each) => this.hasBehaviour(each)) || fields.some(({ inner }) => inner);
    if (!hidesSomething || fields.length === 0) return undefined;
    return call(
      "askEach",
      source,
      callback(record(fields.map(({ key, question }) => [key, question])), ["x"]),
    );
  }

  private isOrdinary(value: object): boolean {
    if (
      typeof value === "function" ||
      spyNameOf(value) ||
      Object.prototype.toString.call(value) !== "[object Object]"
    )
      return false;
    const isIterator = "next" in value && Symbol.iterator in value;
    return (
      !isIterator &&
      !(value instanceof Error) &&
      !("$$typeof" in value) &&
      !("pipe" in value && "on" in value)
    );
  }
}

/** Puts a question to an object, or to each one in a list, a set or a map. Anything else is given back as it is. */
export function askEach(value: unknown, question: (object: unknown) => unknown): unknown {
  if (value instanceof Map)
    return new Map(Array.from(value, ([key, each]) => [key, askEach(each, question)]));
  if (Array.isArray(value) || value instanceof Set)
    return Array.from(value as unknown[], (each) => askEach(each, question));
  return Object.prototype.toString.call(value) === "[object Object]" ? question(value) : value;
}

function itemsIn(value: unknown): unknown[] {
  const isCollection = Array.isArray(value) || value instanceof Set || value instanceof Map;
  return isCollection
    ? [...(value as unknown[]).values()]
        .slice(0, 100)
        .flatMap((each) => (each === value ? [] : itemsIn(each)))
    : [value];
}

function fieldsOf(data: object): Answer[] {
  return Object.keys(data).map((key) => ({
    key,
    askedOf: (path) => named(...path, key),
    value: attempt(() => Reflect.get(data, key)),
  }));
}

function hasMethods(prototype: object, instance: object): boolean {
  if (!prototypesWithMethods.has(prototype)) {
    const members = ownPrototypesOf(instance).flatMap((each) => Reflect.ownKeys(each));
    prototypesWithMethods.set(
      prototype,
      members.some((key) => key !== "constructor"),
    );
  }
  return prototypesWithMethods.get(prototype) as boolean;
}

function firstItemsOf(iterable: Iterable<unknown>): unknown[] {
  const items: unknown[] = [];
  for (const item of iterable) if (items.push(item) > 10_000) throw new RangeError("it may have no end");
  return items;
}

function isWorthShowing(answer: unknown, owner: object): boolean {
  if (!isObject(answer)) return true;
  if (answer instanceof Promise) answer.catch(() => undefined);
  const isKin =
    Object.getPrototypeOf(answer) === Object.getPrototypeOf(owner) &&
    Object.getPrototypeOf(owner) !== Object.prototype;
  return !(
    answer instanceof Thrown ||
    answer instanceof Promise ||
    typeof answer === "function" ||
    isKin ||
    answer === owner
  );
}
