import { withGlobal } from "@sinonjs/fake-timers";
import { Patches } from "./patches";
import { countOpenResources, hostRealm, nextTurn, realTimers, type Realm } from "./realm";
import { countWholeFileJobs } from "./whole-files";

// This default is in users' approved files.
const DEFAULT_NOW = "2000-01-01T00:00:00Z";

/** Code that reads a virtual clock this often, with no timer between, is waiting for it to move. */
const BUSY_READS = 10_000;

/** A `Date` that stands still, or with `clock: "virtual"`, one that jumps from each timer to the next. */
export class Clock {
  isVirtual = false;
  /** What is replaced only while the clock is virtual. */
  readonly virtualPatches = new Patches();
  readonly timers;
  private readonly fileJobs = countWholeFileJobs(this.virtualPatches);
  private startMs = 0;
  private reads = 0;

  constructor(realm: Realm, patches: Patches) {
    this.timers = withGlobal(realm).createClock();
    const elapsed = (): number => this.read() - this.startMs;
    const hrtime = ([seconds, nanoseconds] = [0, 0]): number[] => {
      const ms = elapsed() - seconds * 1e3 - nanoseconds / 1e6;
      return [Math.floor(ms / 1e3), Math.round((ms % 1e3) * 1e6)];
    };
    Object.assign(this.timers.Date, { clock: Object.defineProperty({}, "now", { get: () => this.read() }) });
    patches.add(realm, { Date: this.timers.Date, Intl: this.timers.Intl });
    this.virtualPatches.add(realm.performance, { now: elapsed });
    this.virtualPatches.add(realm.process, {
      hrtime: Object.assign(hrtime, { bigint: () => BigInt(Math.round(elapsed() * 1e6)) }),
      uptime: () => elapsed() / 1e3,
    });
  }

  /** Sets the time, and drops the virtual timers. */
  reset(now = DEFAULT_NOW): void {
    if (this.isVirtual) this.timers.reset();
    this.startMs = this.timers.now = Date.parse(/T[^Z+-]*$/.test(now) ? `${now}Z` : now);
    this.reads = 0;
  }

  /**
   * Fires virtual timers until `isDone`. While a request or a socket is open, the next timer first waits
   * its real time, or a time-out would always beat the answer. `idleResources` are open in any case.
   */
  async run(isDone: () => boolean, idleResources: number, onError: (error: unknown) => void): Promise<void> {
    let waitedMs = 0;
    for (await nextTurn(); !isDone(); await nextTurn()) {
      if (hostRealm.process.getActiveResourcesInfo().filter((kind) => kind === "Immediate").length > 1)
        continue;
      const delayMs = this.delayOfNextTimer();
      if (
        delayMs === Infinity ||
        (countOpenResources() + this.fileJobs() > idleResources && waitedMs++ < delayMs)
      ) {
        await new Promise((resolve) => realTimers.setTimeout(resolve, 1));
        continue;
      }
      [waitedMs, this.reads] = [0, 0];
      try {
        this.timers.next();
      } catch (error) {
        onError(error);
      }
    }
  }

  private delayOfNextTimer(): number {
    const { timerHeap } = this.timers as { timerHeap?: { peek(): { callAt: number } | undefined } };
    return (timerHeap?.peek()?.callAt ?? Infinity) - this.timers.now;
  }

  private read(): number {
    if (this.isVirtual && ++this.reads > BUSY_READS) this.timers.now++;
    return this.timers.now;
  }
}
