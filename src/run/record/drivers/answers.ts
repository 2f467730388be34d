// Notes what a driver was answered, as the reply that its stand-in would need.
import { AsyncResource } from "node:async_hooks";
import type { Callable } from "../../../core/callable";
import { attempt, isObject, Thrown } from "../../../core/print/reflection";
import { call, type Expression } from "../../../core/script/script";
import { around } from "../../../core/around";
import { argumentsOf } from "../given";
import { MAX_ANSWERS } from "../recorded-call";
import type { Recorder } from "../recorder";
import { expressionOf } from "../values";

export interface Query {
  readonly name: string;
  readonly given: readonly unknown[];
  readonly replyFor: (result: never) => unknown;
}

/** Takes a query's outcome, as a callback would. */
type Settle = (error: unknown, result?: unknown) => void;

/** A pool calls back from whichever request has freed a connection. `look` sees the results first. */
export function withOwnCallback(parameters: unknown[], look?: Settle): unknown[] {
  const at = parameters.findLastIndex((each) => typeof each === "function");
  if (at < 0) return parameters;
  const own = function (this: unknown, ...results: unknown[]): unknown {
    look?.(results[0], results[1]);
    return Reflect.apply(parameters[at] as Callable, this, results);
  };
  return parameters.with(at, AsyncResource.bind(own));
}

/** Keeps a place for the answer among those of the running call, if there is one. */
export function expectAnswer(recorder: Recorder, { name, given, replyFor }: Query): Settle | undefined {
  const { recorded } = recorder;
  if (recorded === undefined) return undefined;
  if (recorded.answers.length >= MAX_ANSWERS)
    return void (recorded.problem ??= `it makes more than ${MAX_ANSWERS} queries`);
  const answer = Object.assign(recorded.answer(name), { given: argumentsOf(given) });
  let isWaiting = true;
  recorded.startWaiting();
  return (error, result) => {
    const value = attempt(() => expressionOf(error ?? replyFor(result as never)));
    if (value === undefined || value instanceof Thrown)
      recorded.problem ??= `the answer to ${name} is too large, or is not plain data`;
    else answer.value = error ? call("fail", value as Expression) : (value as Expression);
    if (isWaiting) recorder.stopWaiting(recorded);
    else recorder.journal.touch(recorded);
    isWaiting = false;
  };
}

/** Follows a method that answers through its callback, or else with a promise. */
export function watchAnswers(
  recorder: Recorder,
  holder: object,
  key: string,
  settlerFor: (parameters: unknown[], self: never) => Settle | undefined,
): void {
  around(holder, key, (proceed, given, self) => {
    const settle = recorder.recorded && settlerFor(given, self);
    const parameters = withOwnCallback(given, settle);
    if (!settle) return proceed(parameters);
    const result = recorder.outside(recorder.recorded, undefined, () => proceed(parameters));
    if (parameters !== given || !isObject(result) || typeof result.then !== "function") return result;
    return (result as unknown as Promise<unknown>).then(
      (value) => {
        settle(undefined, value);
        return value;
      },
      (error: unknown) => {
        settle(error);
        throw error;
      },
    );
  });
}
