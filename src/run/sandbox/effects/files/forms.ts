// The three forms of a file function: one answers at once, one calls back, and one gives a promise.
import timers from "node:timers";
import type { Callable } from "../../../../core/callable";
import { attempt, isObject, Thrown } from "../../../../core/print/reflection";
import type { Attempt } from "../guard";
import { FileHandle } from "./file-handle";
import { bytesIn, optionsIn, type Options } from "./parameters";

/** A call that has been checked and noted. */
export interface Started {
  /** It writes the code's own output, which must not be lost if the input ends first. */
  readonly isUrgent: boolean;
  /** Only where it `mayWait` can this give a promise. */
  readonly perform: (mayWait: boolean) => unknown;
}

export type Form = (name: string, attempt: Attempt, start: (parameters: unknown[]) => Started) => unknown;

const READ_BYTES = 16_384;

export const atOnce: Form = (_name, { parameters }, start) => start(parameters).perform(false);

export const withCallback: Form = (name, { parameters, proceed }, start) => {
  const at = parameters.findLastIndex((each) => typeof each === "function");
  // Node throws for want of a callback before it does anything.
  if (at < 0 && name !== "close") return proceed();
  const given = at < 0 ? parameters : parameters.slice(0, at);
  const done = (parameters[at] ?? (() => undefined)) as Callable;
  if (name === "read" && !ArrayBuffer.isView(given[1]))
    given.splice(1, 0, (given[1] as { buffer?: Buffer } | undefined)?.buffer ?? Buffer.alloc(READ_BYTES));
  later(start(given), (result) => {
    if (name === "exists") return done(result);
    if (result instanceof Thrown) return done(result.error);
    if (/^(?:read|write)v?$/.test(name)) return done(null, result, given[1]);
    return result === undefined ? done(null) : done(null, result);
  });
  return undefined;
};

export const withPromise: Form = async (name, { parameters }, start) => {
  const given = parameters.map((each) => (each instanceof FileHandle ? each.fd : each));
  const [, data, options] = given;
  if (/^(?:write|append)File$/.test(name) && isInPieces(data)) {
    const pieces: Buffer[] = [];
    for await (const piece of data) pieces.push(bytesIn(piece, optionsIn(options as Options).encoding));
    given[1] = Buffer.concat(pieces);
  }
  const result = await new Promise((resolve) => later(start(given), resolve));
  if (result instanceof Thrown) throw result.error;
  return name === "open" ? new FileHandle(result as number) : result;
};

function isInPieces(data: unknown): data is AsyncIterable<string> {
  return (
    isObject(data) && !ArrayBuffer.isView(data) && (Symbol.iterator in data || Symbol.asyncIterator in data)
  );
}

/** The work is done on a later turn, as the disk's would be. */
function later({ isUrgent, perform }: Started, answer: (result: unknown) => void): void {
  const work = (): unknown => attempt(() => perform(true));
  const early = isUrgent ? { result: work() } : undefined;
  timers.setImmediate(() => {
    const result = early ? early.result : work();
    if (result instanceof Promise) result.then(answer, (error: unknown) => answer(new Thrown(error)));
    else answer(result);
  });
}
