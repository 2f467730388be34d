import timers from "node:timers";
import timerPromises from "node:timers/promises";
import { promisify } from "node:util";
import type { Clock } from "./clock";
import type { Patches } from "./patches";
import type { Realm } from "./realm";

const KINDS = [
  ["setTimeout", "clearTimeout"],
  ["setInterval", "clearInterval"],
  ["setImmediate", "clearImmediate"],
] as const;

type TimerFunction = (...parameters: unknown[]) => unknown;
type Timers = Record<(typeof KINDS)[number][number], TimerFunction>;

/** Every way to set a timer, made to follow the clock and to end with its input. */
export class TrackedTimers {
  private readonly cancellers = new Map<unknown, () => void>();

  constructor(
    realm: Realm,
    private readonly clock: Clock,
    patches: Patches,
  ) {
    const tracked = this.track(timers as unknown as Timers);
    const promised = promisesOver(tracked);
    patches.add(timers, tracked);
    patches.add(timerPromises, promised);
    patches.add(timerPromises.scheduler, {
      wait: (ms: number, options?: Options) => promised.setTimeout(ms, undefined, options),
    });
    const globals = this.track(realm as unknown as Timers);
    for (const each of [tracked, globals]) {
      for (const name of ["setTimeout", "setImmediate"] as const)
        if (name in each) Object.defineProperty(each[name], promisify.custom, { value: promised[name] });
    }
    patches.add(realm, globals);
  }

  /** Returns whether any timer had been set, and not cleared. */
  cancelAll(): boolean {
    const cancellers = [...this.cancellers.values()];
    this.cancellers.clear();
    for (const cancel of cancellers) cancel();
    return cancellers.length > 0;
  }

  private track(real: Timers): Timers {
    const tracked: Partial<Timers> = {};
    // A browser has no `setImmediate`.
    for (const [set, clear] of KINDS.filter(([name]) => real[name] as unknown)) {
      const own = { [set]: real[set], [clear]: real[clear] } as Timers;
      const current = (): Timers =>
        this.clock.isVirtual && set !== "setImmediate" ? (this.clock.timers as unknown as Timers) : own;
      tracked[clear] = (timer) => {
        this.cancellers.get(timer)?.();
        this.cancellers.delete(timer);
        return Reflect.apply(current()[clear], undefined, [timer]);
      };
      tracked[set] = (...parameters) => {
        const { [set]: start, [clear]: cancel } = current();
        const timer = start(...parameters);
        this.cancellers.set(timer, () => cancel(timer));
        return timer;
      };
    }
    return tracked as Timers;
  }
}

interface Options {
  readonly signal?: AbortSignal;
}

function promisesOver({ setTimeout, setImmediate }: Timers): Record<
  "setTimeout" | "setImmediate" | "setInterval",
  (...parameters: never[]) => unknown
> & {
  setTimeout: Sleep;
} {
  const after = (
    start: (done: () => void) => unknown,
    value: unknown,
    { signal }: Options = {},
  ): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const abort = (): void =>
        reject(
          Object.assign(new AbortError("The operation was aborted", { cause: signal?.reason }), {
            code: "ABORT_ERR",
            name: "AbortError",
          }),
        );
      if (signal?.aborted) return abort();
      signal?.addEventListener("abort", abort, { once: true });
      start(() => {
        signal?.removeEventListener("abort", abort);
        resolve(value);
      });
    });
  const sleep: Sleep = (ms, value, options) => after((done) => setTimeout(done, ms), value, options);
  return {
    setTimeout: sleep,
    setImmediate: (value?: unknown, options?: Options) => after(setImmediate, value, options),
    async *setInterval(ms?: number, value?: unknown, options?: Options) {
      for (;;) yield await sleep(ms, value, options);
    },
  };
}

type Sleep = (ms?: number, value?: unknown, options?: Options) => Promise<unknown>;

class AbortError extends Error {}
