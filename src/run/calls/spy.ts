import { isPlainObject } from "../../core/json-input";
import { SPY_NAME } from "../../core/print/reflection";
import { fieldName, spellPath } from "../../core/script/spell";
import { running, runningIfAny } from "../running";
import { isCallOnData, isFieldOfData, isInner } from "./plain-data";

/** Anything can be read from a spy, and it can be called. */
export type Spy = {
  (...parameters: unknown[]): Spy;
  new (...parameters: unknown[]): Spy;
  readonly [field: string]: Spy;
};

/** What a call on a spy gave, and which of the results of that name it is. */
interface Result {
  readonly name: string;
  readonly number: number;
}

/**
 * Stands in for any object, function or class. Each call on it is a line of the case's text. It answers
 * from `replies`, and otherwise with another spy.
 */
export function spy<StandsFor = Spy>(name: string, replies?: object): StandsFor {
  return spyUnder(undefined, name, replies) as StandsFor;
}

function spyUnder(
  outer: Result | undefined,
  name: string,
  replies?: object,
  onCall?: (parameters: unknown[]) => void,
): unknown {
  const result = name.endsWith("()") ? nextResultNamed(name) : outer;
  const fields = new Map<string | symbol, unknown>();
  let input = runningIfAny()?.results;
  // In lean runs a mock outlives its input, and the next may have other replies.
  const currentFields = (): typeof fields => {
    if (input !== (input = runningIfAny()?.results)) fields.clear();
    return fields;
  };
  const noteUseAsData = (use: string): void => {
    if (mayBeData(name, replies)) runningIfAny()?.replies?.noteUseAsData(name, use);
  };
  const answer = (callee: string, parameters: unknown[], reply: () => unknown): unknown => {
    const current = running("A spy");
    current.noteCall(told(callee, result), parameters);
    current.replies?.noteArguments(parameters);
    if (typeof replies === "function") return reply();
    current.replies?.noteCall(name, parameters);
    onCall?.(parameters);
    return scripted(`${name}()`, () => spy(`${name}()`, replies), parameters);
  };
  const fieldFor = (key: string | symbol): unknown => {
    const isGiven =
      replies !== undefined &&
      (typeof replies === "function"
        ? Object.hasOwn(replies, key) && key !== "prototype"
        : Reflect.get(replies, key) !== Reflect.get({}, key) || Object.hasOwn(replies, key));
    const reply: unknown = isGiven ? Reflect.get(replies, key) : undefined;
    if (typeof key === "symbol") return reply ?? (key === Symbol.toPrimitive ? () => `[${name}]` : undefined);
    if (isGiven)
      return typeof reply === "function" || isPlainObject(reply)
        ? spyUnder(result, fieldName(name, key), reply)
        : reply;
    // With a `then`, it would be taken for a promise that never settles.
    if (key === "then" && !runningIfAny()?.replies?.has(`${name}.then()`)) return undefined;
    const field = fieldName(name, key);
    if (/^(?:call|apply|bind)$/.test(key) && !runningIfAny()?.replies?.has(`${field}()`))
      return Reflect.get(Function.prototype, key);
    return scripted(field, () =>
      spyUnder(result, field, field === name ? replies : undefined, (parameters) => {
        if (isCallOnData(key, parameters)) noteUseAsData(`${field}()`);
      }),
    );
  };
  // A bound function can be constructed, and has no `prototype` that a proxy must report.
  return new Proxy(function () {}.bind(undefined), {
    apply: (_target, _self, parameters: unknown[]) =>
      answer(name, parameters, () => Reflect.apply(replies as () => unknown, undefined, parameters)),
    construct: (_target, parameters: unknown[]) =>
      Object(
        answer(`new ${name}`, parameters, () => Reflect.construct(replies as new () => object, parameters)),
      ) as object,
    get(_target, key) {
      if (key === SPY_NAME) return Symbol(name);
      if (isFieldOfData(key) && !(key in (replies ?? {}))) noteUseAsData(fieldName(name, String(key)));
      if (!currentFields().has(key)) fields.set(key, fieldFor(key));
      return fields.get(key);
    },
    set(_target, key, value) {
      running("A spy").noteCall(`${spellPath([name, String(key)])} =`, [value]);
      currentFields().set(key, value);
      return true;
    },
  });
}

/** A plain `spy(name)` is a mock, and may stand for lodash. */
function mayBeData(name: string, replies: object | undefined): boolean {
  return replies !== undefined || isInner(name);
}

/** A script's reply comes first. */
function scripted(name: string, otherwise: () => unknown, parameters?: unknown[]): unknown {
  const reply = runningIfAny()?.replies?.take(name, parameters);
  return reply ? reply.value : otherwise();
}

function nextResultNamed(name: string): Result {
  const current = runningIfAny();
  const number = (current?.results.get(name) ?? 0) + Number(!current?.isLooking());
  current?.results.set(name, number);
  return { name, number };
}

/** Two prepared statements have one name, so a call on any but the latest says which: `db.prepare()#1.get`. */
function told(callee: string, result: Result | undefined): string {
  const isLatest = result === undefined || result.number === runningIfAny()?.results.get(result.name);
  return isLatest ? callee : callee.replace(result.name, () => `${result.name}#${result.number}`);
}
