import { isPlainObject } from "../../core/json-input";
import { SPY_NAME } from "../../core/print/reflection";
import { spellPath } from "../../core/script/spell";
import { running } from "../running";

/** Anything can be read from a spy, and it can be called. */
export type Spy = {
  (...parameters: unknown[]): Spy;
  new (...parameters: unknown[]): Spy;
  readonly [field: string]: Spy;
};

/**
 * Stands in for any object, function or class. Each call on it is a line of the case's text. It answers
 * from `replies`, and otherwise with another spy.
 */
export function spy<StandsFor = Spy>(name: string, replies?: object): StandsFor {
  const fields = new Map<string | symbol, unknown>();
  const answer = (callee: string, parameters: unknown[], reply: () => unknown): unknown => {
    running("A spy").noteCall(callee, parameters);
    return typeof replies === "function" ? reply() : spy(`${name}()`, replies);
  };
  const fieldFor = (key: string | symbol): unknown => {
    const isGiven =
      replies !== undefined &&
      (typeof replies === "function"
        ? Object.hasOwn(replies, key) && key !== "prototype"
        : Reflect.get(replies, key) !== Reflect.get({}, key) || Object.hasOwn(replies, key));
    const reply: unknown = isGiven ? Reflect.get(replies, key) : undefined;
    if (typeof key === "symbol") return reply ?? (key === Symbol.toPrimitive ? () => `[${name}]` : undefined);
    // With a `then`, it would be taken for a promise that never settles.
    if (isGiven ? typeof reply !== "function" && !isPlainObject(reply) : key === "then") return reply;
    if (!isGiven && (key === "call" || key === "apply" || key === "bind"))
      return Reflect.get(Function.prototype, key);
    return spy(spellPath([name, key]), reply as object | undefined);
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
      if (key === SPY_NAME) return name;
      if (!fields.has(key)) fields.set(key, fieldFor(key));
      return fields.get(key);
    },
    set(_target, key, value) {
      running("A spy").noteCall(`${spellPath([name, String(key)])} =`, [value]);
      fields.set(key, value);
      return true;
    },
  }) as StandsFor;
}
