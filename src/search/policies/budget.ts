// How much a search may do in all, and how long it waits for one input.
import type { Observation } from "../../core/observation";

/** A patient search ends after this many inputs with no news, or after as many as its last news took. */
const MIN_PATIENCE = 20_000;

/** The last search of many must still confirm what it has found. */
const SHARE_FOR_SEARCHING = 0.97;

export class Budget {
  private runs = 0;
  private lastNews = 0;

  /** The `deadline` is as `performance.now` counts. Without a count of runs, it also ends when nothing more is found. */
  constructor(
    private maxRuns = Infinity,
    private readonly deadline = Infinity,
  ) {}

  static ofSeconds(seconds = Infinity, runs = Infinity, started = performance.now()): Budget {
    return new Budget(runs, started + 1000 * seconds);
  }

  get isLate(): boolean {
    return performance.now() >= this.deadline;
  }

  allows(ms: number): boolean {
    return performance.now() + ms < this.deadline;
  }

  get hasDeadline(): boolean {
    return this.deadline < Infinity;
  }

  get runsLeft(): number {
    const patience = this.lastNews + Math.max(MIN_PATIENCE, this.lastNews);
    return (this.maxRuns === Infinity ? patience : this.maxRuns) - this.runs;
  }

  get isSpent(): boolean {
    return this.runsLeft <= 0 || this.isLate;
  }

  /** A budget for one stage, with a share of the time that is left. What it does not use stays for the next. */
  part(share: number, runs = this.maxRuns): Budget {
    const now = performance.now();
    return new Budget(runs, now + share * (this.deadline - now));
  }

  /** The same budget, cut short if it would leave less than `ms` of the whole. */
  endingBefore(whole: Budget, ms: number): Budget {
    return new Budget(this.maxRuns, Math.min(this.deadline, whole.deadline - ms));
  }

  spend(runs: number): void {
    this.runs += runs;
  }

  noteNews(): void {
    this.lastNews = this.runs;
  }

  endWithin(runs: number): void {
    this.maxRuns = Math.min(this.maxRuns, this.runs + runs);
  }
}

/** The time for many searches. What one leaves unused goes to the others. */
export class Allowance {
  private readonly deadline: number;

  constructor(seconds = Infinity, started = performance.now()) {
    this.deadline = started + 1000 * seconds * SHARE_FOR_SEARCHING;
  }

  /** In seconds. */
  get left(): number {
    return Math.max(0, this.deadline - performance.now()) / 1000;
  }

  get isSpent(): boolean {
    return this.left === 0;
  }

  /** The seconds for the first of the searches that are to come, which have these weights and run so many at once. */
  shareFor(weights: readonly number[], atOnce = 1): number {
    const sum = weights.reduce((total, weight) => total + weight, 0);
    return this.left * Math.min(1, (atOnce * (weights[0] ?? 0)) / sum);
  }
}

const SHORT_LIMIT_MS = 500;
const MAX_HANGS = 12;

/**
 * Waiting out hundreds of hangs would take an hour. So inputs get a short limit, which grows when one
 * proves to be merely slow. They get the full limit only until a hang has been proved.
 */
export class TimeLimit {
  ms: number;
  private hangs = 0;
  private isHangProved = false;

  constructor(
    readonly fullMs: number,
    private readonly budget?: Budget,
  ) {
    this.ms = fullMs <= 4 * SHORT_LIMIT_MS ? fullMs : SHORT_LIMIT_MS;
  }

  /** So many inputs have hung that no more are to be run. Past a deadline, one is enough. */
  get isSpent(): boolean {
    return this.hangs >= (this.budget?.isLate ? 1 : MAX_HANGS);
  }

  renew(): void {
    this.hangs = 0;
  }

  /** Settles whether an input that timed out has hung. */
  async secondLook(
    first: Observation,
    again: (limitMs: number) => Promise<Observation[]>,
  ): Promise<Observation> {
    const [second = first] = this.isHangProved || this.ms === this.fullMs ? [] : await again(this.fullMs);
    if (second.status === "timed out") [this.isHangProved, this.hangs] = [true, this.hangs + 1];
    else this.ms = Math.min(this.fullMs, Math.max(this.ms, 4 * (second.ms ?? 0)));
    return second;
  }
}

export interface Limits {
  readonly limitMs: number;
  /** Past this, traced code counts as an endless loop. */
  readonly maxSteps: number;
}

const MAX_STEPS = 300_000;
const USUAL_STEPS = 6000;
const ONE_LONG_BATCH_IN = 16;

/** The limits for made-up inputs. A few very long runs would take all the time, so most batches allow only what has been needed so far. */
export class MadeUpLimits {
  private needed = USUAL_STEPS;

  get usual(): Limits {
    return { limitMs: 1000, maxSteps: Math.min(MAX_STEPS, this.needed) };
  }

  get most(): Limits {
    return { ...this.usual, maxSteps: MAX_STEPS };
  }

  forBatch(number: number): Limits {
    return number % ONE_LONG_BATCH_IN === 0 ? this.most : this.usual;
  }

  /** An input has needed this many steps to do something new. */
  allow(steps: number): void {
    this.needed = Math.max(this.needed, 2 * steps);
  }
}

/** A short run may take thousands of times as long and still be quick. A long one may not. */
const MAX_LEEWAY_OF_WORK = 100;

/** The steps that a run may take if it should be like one that took these. */
export function stepsLike(steps: number, leeway = 1): number {
  return 1000 * leeway + 5 * steps * Math.min(leeway, MAX_LEEWAY_OF_WORK);
}

export function timeLike(known: readonly Observation[], timeoutMs: number): number {
  return Math.min(timeoutMs, 1000 + 10 * known.reduce((most, { ms = 0 }) => Math.max(most, ms), 0));
}

export function limitsLike(known: readonly Observation[], timeoutMs: number, leeway: number): Limits {
  const steps = known.reduce((most, each) => Math.max(most, each.steps), 0);
  return { limitMs: timeLike(known, timeoutMs), maxSteps: stepsLike(steps, leeway) };
}
