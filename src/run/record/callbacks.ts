// Watches the functions that the module hands to its collaborators.
import type { Callable } from "../../core/callable";
import type { Expression } from "../../core/script/script";
import type { Recorder } from "./recorder";
import { MAX_ANSWERS, type Answer, type RecordedCall } from "./recorded-call";

/** A value as the module gets it, and as a script spells it. */
export interface Watched {
  readonly value: unknown;
  readonly expression: Expression;
}

interface Watcher {
  realOf(value: unknown): unknown;
  watch(value: unknown, name: string, recorded: RecordedCall): Watched;
}

/** A function that a call gave to `callee`, after `index` others. */
interface Loan {
  readonly proxy: Callable;
  readonly giver: RecordedCall;
  readonly callee: string;
  readonly index: number;
}

export class Callbacks {
  /** The calls to collaborators that have not yet returned. */
  readonly answering = new Set<Answer>();
  private readonly loans = new WeakMap<Callable, Loan>();

  constructor(
    private readonly recorder: Recorder,
    private readonly collaborators: Watcher,
  ) {}

  /** One function always gets one proxy, or a listener could not be removed. */
  lend(own: Callable, callee: string, giver: RecordedCall): unknown {
    const index = giver.given.get(callee) ?? 0;
    giver.given.set(callee, index + 1);
    const real = this.collaborators.realOf(own);
    if (real !== own) return real;
    const proxy =
      this.loans.get(own)?.proxy ??
      new Proxy(own, { apply: (_, self, given: unknown[]) => this.callBack(own, self, given) });
    this.loans.set(own, { proxy, giver, callee, index });
    return proxy;
  }

  private callBack(own: Callable, self: unknown, given: unknown[]): unknown {
    const { recorder } = this;
    const { giver, callee, index } = this.loans.get(own) as Loan;
    const { recorded: caller, answering } = recorder.context ?? {};
    const isNow = typeof answering === "object" && this.answering.has(answering);
    const recorded = isNow ? caller : giver.id === 0 ? undefined : giver;
    const answer = isNow ? answering : recorded?.answers.findLast(({ name }) => name.endsWith("()"));
    if (recorded === undefined || answer === undefined) return Reflect.apply(own, self, given);
    const watched = given.map((each, at) =>
      this.collaborators.watch(each, `${callee}.argument${at + 1}`, recorded),
    );
    if (answer.callbacks.length < MAX_ANSWERS)
      answer.callbacks.push({
        giver,
        callee,
        index,
        isLater: !isNow,
        items: watched.map(({ expression }) => expression),
      });
    else recorded.problem ??= `it is called back more than ${MAX_ANSWERS} times`;
    recorder.journal.touch(recorded);
    return recorder.inside(recorded, () =>
      Reflect.apply(
        own,
        self,
        watched.map(({ value }) => value),
      ),
    );
  }
}
