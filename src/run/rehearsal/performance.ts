// Runs a test or a hook. Its parameter is Mocha's `done`, and also the `t` of AVA, tape, tap and node:test.
import type { Callable } from "../../core/callable";
import type { Assertions } from "./assertions";
import type { Onlooker } from "./onlooker";

/** A test with a `t` may end by a count of assertions, or by nothing. It gets this long on the virtual clock. */
const LINGERING_MS = 5000;
const THIS_OF_MOCHA = { timeout: () => undefined, slow: () => undefined, skip: () => undefined };

export class Performance {
  /** AVA's hooks hand things to a test in this. */
  private readonly context = {};

  /** `isWanted` tells whether the subtest that is being declared is to run. */
  constructor(
    private readonly onlooker: Onlooker,
    private readonly assertions: Assertions,
    private readonly isWanted: () => boolean,
  ) {}

  /** A part ends by its callback if it takes one, and otherwise by its result. */
  finished(part: Callable): Promise<unknown> {
    let timer: NodeJS.Timeout | undefined;
    return new Promise((resolve, reject) => {
      const done = (error?: unknown): void => (error instanceof Error ? reject(error) : resolve(undefined));
      const t = new Proxy(done, {
        get: (_, key): unknown => {
          if (typeof key === "symbol" || key in done || key === "then") return Reflect.get(done, key);
          timer ??= setTimeout(resolve, LINGERING_MS);
          return key === "end" ? done : this.memberOfT(key);
        },
      });
      const result = part.call(THIS_OF_MOCHA, t);
      if (result instanceof Promise || part.length === 0) Promise.resolve(result).then(resolve, reject);
    }).finally(() => clearTimeout(timer));
  }

  private memberOfT(name: string): unknown {
    const { assert, mocks } = this.assertions;
    if (name === "context") return this.context;
    if (name === "mock") return mocks;
    if (name === "test") return (...given: unknown[]) => this.subtest(given);
    if (name === "teardown" || name === "after") return (undo: Callable) => this.onlooker.atEnd(undo);
    return Reflect.get(assert as object, name);
  }

  private subtest(given: readonly unknown[]): Promise<unknown> {
    const body = given.find((each) => typeof each === "function") as Callable | undefined;
    const running = body && this.isWanted() ? this.finished(body) : Promise.resolve();
    const reported = running.catch((error: unknown) => this.onlooker.sawFailure("a subtest threw", error));
    this.onlooker.waitFor(reported);
    return reported;
  }
}
