// What a script says that spies and services are to answer.
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../core/errors";
import { lazy } from "../../core/lazy";
import { attempt, spyNameOf, Thrown } from "../../core/print/reflection";
import { isOfDatabase } from "../../core/script/edges";
import { ARGUMENTS, functionsIn, replyIn, type Reply } from "../../core/script/replies";
import type { Expression, Script, Step } from "../../core/script/script";
import { hostRealm, nextTurn } from "../sandbox/realm";
import type { Printout } from "../sandbox/printout";
import { isCallOnData, isInner, kindShownBy, methodsIn } from "./plain-data";

/** A response takes a few turns of the event loop to be read. */
const QUIET_TURNS = 4;
/** These keep a function for later, and do not answer through it. */
const LISTENS = /\.(?:on|once|use|subscribe|add(?:Event)?Listener)$/;
const VARIABLE = /^process\.env\.(\w+)$/;

export class Replies {
  /** The calls and fields that were answered with a spy, for want of a reply. */
  readonly asked = new Set<string>();
  /** Every call and field that a reply was sought for. */
  readonly sought = new Set<string>();
  /** The spies that the code took for a string or a list. */
  readonly takenForData = new Map<string, "string" | "list">();
  /** A record in the script has a method of a string or a list, and something was called as that would be. */
  mimicsData = false;
  /** The statuses and messages with which requests have failed, where two clients are compared. */
  readonly requestFailures: string[] = [];
  /** The name of the last reply that was taken. */
  latest?: string;
  private readonly methods = lazy(() => methodsIn(this.script));
  evaluate: (expression: Expression) => unknown = () => undefined;
  private readonly queues = new Map<string, { replies: Reply[]; taken: number }>();
  private readonly added = new Set<Step>();
  /** The functions that the code has given to each callee. */
  private readonly callbacks = new Map<string, ((...parameters: unknown[]) => unknown)[]>();
  private activity = 0;
  private hasForgottenAnswers = false;

  constructor(
    readonly script: Script,
    private readonly printout: Printout,
  ) {}

  /** The script has not run as it did when it was recorded. */
  get hasUnusedAnswers(): boolean {
    return (
      this.hasForgottenAnswers ||
      [...this.queues].some(([name, { replies, taken }]) => name.endsWith("()") && taken < replies.length)
    );
  }

  get hasBeenAsked(): boolean {
    return this.activity > 0;
  }

  get calleesGivenFunctions(): string[] {
    // A spy can be called, but what a spy gave is more likely data.
    return [...this.callbacks].flatMap(([callee, given]) =>
      given.every(spyNameOf) || LISTENS.test(callee) ? [] : callee,
    );
  }

  /** Whether this step was a reply. */
  add(step: Step): boolean {
    const reply = replyIn(step);
    if (reply === undefined || this.added.has(step)) return reply !== undefined;
    this.added.add(step);
    const variable = VARIABLE.exec(reply.name)?.[1];
    if (variable !== undefined) process.env[variable] = String(this.evaluate(reply.value));
    // Jest's `process.env` is a copy, and local time follows only the real one.
    if (variable === "TZ") hostRealm.process.env.TZ = process.env.TZ;
    if (reply.name === ARGUMENTS)
      process.argv.splice(2, Infinity, ...[this.evaluate(reply.value)].flat().map(String));
    const queue = this.queues.get(reply.name) ?? { replies: [], taken: 0 };
    this.queues.set(reply.name, queue);
    return queue.replies.push(reply) > 0;
  }

  /** Later steps must bring their own. */
  forget(): void {
    this.hasForgottenAnswers = this.hasUnusedAnswers;
    this.queues.clear();
  }

  has(name: string): boolean {
    return this.queues.has(name);
  }

  fieldsOf(owner: string): string[] {
    const inside = [...this.queues.keys()].filter((name) => name.startsWith(`${owner}.`));
    return inside.map((name) => name.slice(owner.length + 1)).filter((key) => /^[\w$]+$/.test(key));
  }

  noteCall(callee: string, parameters: readonly unknown[]): void {
    const given = functionsIn(parameters);
    if (given.length > 0) this.callbacks.set(callee, [...(this.callbacks.get(callee) ?? []), ...given]);
  }

  noteArguments(parameters: readonly unknown[]): void {
    this.mimicsData ||= this.methods().some((method) => isCallOnData(method, parameters));
  }

  /** Unless the script answers that `use`, it is the spy itself that wants a reply. */
  noteUseAsData(spy: string, use: string): void {
    if (this.printout.isOver || this.has(use)) return;
    for (const name of this.asked) if (isPartOf(name, spy)) this.asked.delete(name);
    if (isInner(spy)) this.noteAsked(spy, false);
    this.takenForData.set(spy, kindShownBy(use));
  }

  /**
   * A call gets the first reply that is for its `parameters`. Other replies of one name are given in order, and the last
   * one from then on. Looking at a value uses none up.
   */
  take(name: string, parameters?: readonly unknown[]): { readonly value: unknown } | undefined {
    const queue = this.queues.get(name);
    const isLooking = this.printout.isOver;
    this.sought.add(name);
    // A database answers that it has nothing, which is no gap to be filled by a spy.
    if (!isLooking && !isOfDatabase(name)) this.noteAsked(name, queue !== undefined);
    if (queue === undefined) return undefined;
    const isFor = ({ given }: Reply): boolean =>
      given !== undefined && this.printout.silently(() => isAlike(this.evaluate(given), parameters));
    const own = queue.replies.findIndex((reply, at) => at >= queue.taken && isFor(reply));
    if (own > queue.taken) queue.replies.splice(queue.taken, 0, ...queue.replies.splice(own, 1));
    const earlier = own < 0 ? queue.replies.findLast(isFor) : undefined;
    const isRepeat = earlier !== undefined || queue.taken >= queue.replies.length;
    const { value, afterMs, callbacks } = (earlier ?? this.nextOf(name)) as Reply;
    if (!isLooking && !isRepeat) queue.taken++;
    if (!isLooking) this.latest = name;
    this.activity++;
    const later = (isLooking ? [] : callbacks).flatMap((each): Promise<unknown> | [] => {
      const run = (): unknown => this.callBack(each.callee, each.index, each.items);
      if (each.isLater)
        return new Promise((resolve) => setImmediate(() => resolve(Promise.allSettled([run()]))));
      run();
      return [];
    });
    if (afterMs !== undefined && !isLooking)
      later.push(new Promise((resolve) => setTimeout(resolve, afterMs)));
    const isPromise = value.kind === "call" && value.path[0] === "Promise";
    return {
      value:
        isPromise && later.length > 0
          ? Promise.all(later).then(() => this.evaluate(value))
          : this.evaluate(value),
    };
  }

  nextOf(name: string): Reply | undefined {
    const { replies = [], taken = 0 } = this.queues.get(name) ?? {};
    return replies[taken] ?? replies.at(-1);
  }

  /** Waits until the code has stopped asking. */
  async settled(): Promise<void> {
    for (let [quiet, seen] = [0, 0]; quiet < QUIET_TURNS; seen = this.activity) {
      await nextTurn();
      quiet = seen === this.activity ? quiet + 1 : 0;
    }
  }

  /** A field that only leads to others needs no reply. */
  private noteAsked(name: string, isAnswered: boolean): void {
    for (const spy of this.takenForData.keys()) if (isPartOf(name, spy)) return;
    for (const outer of this.asked)
      if (!outer.endsWith("()") && isPartOf(name, outer)) this.asked.delete(outer);
    if (!isAnswered && this.asked.size < 50) this.asked.add(name);
  }

  /** What a callback gives back may be what the real callee would have returned, so it is shown. */
  private callBack(callee: string, index: number, items: readonly Expression[]): unknown {
    this.activity++;
    const result = this.callbacks.get(callee)?.[index]?.(...items.map((item) => this.evaluate(item)));
    const show = (value: unknown): void => {
      if (value !== undefined) this.printout.printLine(`${callee} got back ${this.printout.show(value)}`);
    };
    return result instanceof Promise
      ? result.then(show, (error: unknown) => show(new Thrown(error)))
      : show(result);
  }
}

function isAlike(given: unknown, parameters: readonly unknown[] = []): boolean {
  return isDeepStrictEqual(
    given,
    parameters.filter((each) => typeof each !== "function"),
  );
}

function isPartOf(name: string, outer: string): boolean {
  return name.startsWith(outer) && /^[.([]/.test(name.slice(outer.length));
}

/** Checks a value that a script has given as a response to a request. */
export function responseIn(value: unknown): {
  status: number;
  statusText?: string;
  headers: Record<string, string | string[]>;
  body: Buffer;
} {
  const {
    status = 200,
    statusText,
    headers = {},
    body = "",
  } = Object(value) as {
    status?: number;
    statusText?: string;
    headers?: Record<string, string>;
    body?: string;
  };
  const bytes = attempt(() => Buffer.from(body));
  if (bytes instanceof Thrown) throw new UserError("the body of a response must be text or bytes");
  return { status, statusText, headers, body: bytes as Buffer };
}
