// The one loop that runs many inputs, and the one policy for those that do not end.
import type { Observation, ObserveOptions } from "../core/observation";
import type { Version } from "../run/versions/version";
import type { Suite } from "../suites/suite";
import type { GeneratedInput } from "./inputs";

/** A suite, and the version of the code that it is to run. */
export interface Side<Kind extends Suite = Suite> {
  readonly suite: Kind;
  readonly version: Version;
}

/** An input, and what one version made of it. */
export interface ObservedInput extends GeneratedInput, Observation {}

export interface Limits extends Pick<ObserveOptions, "maxSteps" | "detail" | "isWarm"> {
  readonly time: TimeLimit;
}

const FIRST_BATCH = 8;
const MAX_BATCH = 1000;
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

  constructor(readonly fullMs: number) {
    this.ms = fullMs <= 4 * SHORT_LIMIT_MS ? fullMs : SHORT_LIMIT_MS;
  }

  /** So many inputs have hung that no more are to be run. */
  get isSpent(): boolean {
    return this.hangs >= MAX_HANGS;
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
    else this.ms = Math.min(this.fullMs, Math.max(this.ms, 4 * second.ms));
    return second;
  }
}

/** Runs inputs in order, until they end, too many hang, or one does not give its `expected` digest. */
export async function observeAll(
  { suite, version }: Side,
  inputs: readonly GeneratedInput[],
  { time, ...limits }: Limits,
  expected?: readonly string[],
): Promise<ObservedInput[]> {
  const observed: ObservedInput[] = [];
  const observe = (count: number, limitMs: number): Promise<Observation[]> => {
    const range = [observed.length, observed.length + count];
    const batch = inputs.slice(...range).map(({ input }) => input);
    return suite.observe(version, batch, { ...limits, limitMs, expected: expected?.slice(...range) });
  };
  // Most mutants differ at once, and so are not sent every input.
  for (let size = expected ? FIRST_BATCH : MAX_BATCH; observed.length < inputs.length && !time.isSpent;) {
    for (const first of await observe(size, time.ms)) {
      const observation =
        first.status === "timed out" ? await time.secondLook(first, (ms) => observe(1, ms)) : first;
      const { input, origin } = inputs[observed.length] as GeneratedInput;
      observed.push({ ...observation, input, origin });
      if (expected && observation.digest !== expected[observed.length - 1]) return observed;
    }
    size = Math.min(size * 8, MAX_BATCH);
  }
  return observed;
}

/** Drops whatever a side's code has left in memory. */
export function restart({ suite, version }: Side): void {
  suite.runner.on(version).restart();
}
