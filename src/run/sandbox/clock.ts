import { withGlobal } from "@sinonjs/fake-timers";
import { lazy } from "../../core/lazy";
import { attempt, Thrown } from "../../core/print/reflection";
import { patchDates } from "./dates";
import { Patches } from "./patches";
import { countImmediates, countOpenResources, nextTurn, realTimers, type Realm } from "./realm";

// This default is in users' approved files.
const DEFAULT_NOW = "2000-01-01T00:00:00Z";

/** Code that reads a virtual clock this often, with no timer between, is waiting for it to move. */
const BUSY_READS = 10_000;
/** Code that sets one immediate after another for this long is waiting for a timer, too. */
const BUSY_TURNS = 1000;

/** A `Date` that stands still, or with `clock: "virtual"`, one that jumps from each timer to the next. */
export class Clock {
  isVirtual = false;
  actsAsNode = true;
  /** The code has used `Date` since the last reset. */
  wasUsed = false;
  /** Release 0.2.0 had classes of its own for `Date` and `Intl.DateTimeFormat`. */
  readonly earlierPatches = new Patches();
  readonly timers;
  private readonly patches = new Patches();
  private readonly jobs = lazy(
    () => new (require("./unlisted-jobs") as typeof import("./unlisted-jobs")).UnlistedJobs(this.patches),
  );
  private start?: string;
  private startMs = 0;
  /** How far a script has set the time forward. `performance.now` does not follow that. */
  private jumpedMs = 0;
  private reads = 0;

  constructor(realm: Realm, patches: Patches) {
    this.timers = withGlobal(realm).createClock();
    const elapsed = (): number => this.read() - this.startMs - this.jumpedMs;
    const hrtime = ([seconds, nanoseconds] = [0, 0]): number[] => {
      const ms = elapsed() - seconds * 1e3 - nanoseconds / 1e6;
      return [Math.floor(ms / 1e3), Math.round((ms % 1e3) * 1e6)];
    };
    Object.assign(this.timers.Date, { clock: Object.defineProperty({}, "now", { get: () => this.read() }) });
    this.earlierPatches.add(realm, { Date: this.timers.Date, Intl: this.timers.Intl });
    patchDates(
      realm,
      patches,
      () => this.read(),
      () => (this.wasUsed = true),
    );
    this.patches.add(realm.performance, { now: elapsed });
    this.patches.add(realm.process, {
      hrtime: Object.assign(hrtime, { bigint: () => BigInt(Math.round(elapsed() * 1e6)) }),
      uptime: () => elapsed() / 1e3,
    });
  }

  /** What is replaced only while the clock is virtual. */
  get virtualPatches(): Patches {
    this.jobs();
    return this.patches;
  }

  /** Sets the time, and drops the virtual timers. */
  reset(now = DEFAULT_NOW): void {
    if (this.isVirtual) this.timers.reset();
    if (now !== this.start) this.startMs = msOf(now);
    this.start = now;
    this.timers.now = this.startMs;
    this.jumpedMs = 0;
    this.reads = 0;
    this.wasUsed = false;
  }

  /** Sets the time as a person sets a machine's: each timer has as long to wait as before. */
  set(instant: string): void {
    const ms = msOf(instant);
    this.jumpedMs += ms - this.timers.now;
    this.timers.setSystemTime(ms);
  }

  /**
   * Fires virtual timers until `isDone`. While a request or a socket is open, the next timer first waits
   * its real time, or a time-out would always beat the answer. `idleResources` are open in any case.
   */
  async run(isDone: () => boolean, idleResources: number, onError: (error: unknown) => void): Promise<void> {
    const move = (step: () => unknown): void => {
      const result = attempt(step);
      if (result instanceof Thrown) onError(result.error);
    };
    let [waitedMs, busyTurns] = [0, 0];
    for (await nextTurn(); !isDone(); await nextTurn()) {
      const { all, others } = countImmediates();
      // Release 0.2.0 overlooked the first, and so moved time on past a lone `setImmediate`.
      const isBusy = all > (this.actsAsNode ? 0 : 1);
      busyTurns = others > 0 ? busyTurns + 1 : 0;
      if (isBusy) {
        if (this.actsAsNode && busyTurns > BUSY_TURNS) move(() => this.timers.tick(1));
        continue;
      }
      const delayMs = this.delayOfNextTimer();
      const isComputing = this.actsAsNode && this.jobs().isComputing;
      if (delayMs === Infinity || isComputing || (this.isWaiting(idleResources) && waitedMs++ < delayMs)) {
        await aMoment();
        continue;
      }
      [waitedMs, this.reads] = [0, 0];
      move(() => this.timers.next());
    }
  }

  /** Waits for the immediates and the work that code has started and not awaited. Time stands still meanwhile. */
  async settled(pause = nextTurn): Promise<void> {
    // What waits for the next tick has yet to show itself.
    await pause();
    for (let turns = 0; turns < BUSY_TURNS; turns++) {
      if (countImmediates().others > 0) await nextTurn();
      else if (this.isVirtual && this.jobs().isComputing) await aMoment();
      else return;
    }
  }

  private isWaiting(idleResources: number): boolean {
    return countOpenResources() + this.jobs().countOfFiles > idleResources;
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

/** An instant with no zone is in UTC. */
function msOf(instant: string): number {
  return Date.parse(/T[^Z+-]*$/.test(instant) ? `${instant}Z` : instant);
}

function aMoment(): Promise<void> {
  return new Promise((resolve) => realTimers.setTimeout(resolve, 1));
}
