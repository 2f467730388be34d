import type { Observation } from "../../run/observation";
import type { Runner } from "../../run/runner";
import type { Drawn } from "../search/inputs";

export interface Both<Value> {
  readonly before: Value;
  readonly after: Value;
}

export interface Contender {
  readonly runner: Runner;
  readonly file: string;
}

/** An input, and what each side made of it. */
export interface Trial extends Both<Observation> {
  readonly drawn: Drawn;
}

const BATCH = 250;
const FIRST_LIMIT_MS = 500;
const MAX_TIME_OUTS = 12;

export async function onBoth<Value, Result>(
  { before, after }: Both<Value>,
  work: (value: Value) => Promise<Result>,
): Promise<Both<Result>> {
  const results = await Promise.all([work(before), work(after)]);
  return { before: results[0], after: results[1] };
}

export function differs({ before, after }: Both<Observation>): boolean {
  return before.digest !== after.digest;
}

/**
 * Runs inputs on both sides at once. Waiting out hundreds of hangs would take an hour, so inputs get
 * a short time limit, and the full one only until a hang on the same side has been proved.
 */
export class Duel {
  private limitMs: number;
  private timeOuts = 0;
  private readonly provenHangs = new Set<string>();

  constructor(
    readonly sides: Both<Contender>,
    private readonly exactLineEndings: boolean,
  ) {
    this.limitMs = Math.min(FIRST_LIMIT_MS, this.fullLimitMs);
  }

  /** So many inputs have hung that `trials` runs no more. */
  get isOutOfPatience(): boolean {
    return this.timeOuts >= MAX_TIME_OUTS;
  }

  renewPatience(): void {
    this.timeOuts = 0;
  }

  async *trials(inputs: readonly Drawn[]): AsyncGenerator<Trial> {
    for (let next = 0; next < inputs.length && !this.isOutOfPatience;) {
      const trials = await this.run(inputs.slice(next, next + BATCH), this.limitMs);
      next += trials.length;
      for (const trial of trials) yield hangsIn(trial) === "" ? trial : await this.secondLook(trial);
    }
  }

  get fullLimitMs(): number {
    return this.sides.after.runner.timeoutMs;
  }

  private async secondLook(hasty: Trial): Promise<Trial> {
    const started = performance.now();
    const isSettled = this.provenHangs.has(hangsIn(hasty)) || this.limitMs === this.fullLimitMs;
    const [trial = hasty] = isSettled ? [] : await this.run([hasty.drawn], this.fullLimitMs);
    if (hangsIn(trial) === "") {
      this.limitMs = Math.min(this.fullLimitMs, Math.max(this.limitMs, 4 * (performance.now() - started)));
    } else {
      this.provenHangs.add(hangsIn(trial));
      this.timeOuts++;
    }
    return trial;
  }

  private async run(batch: readonly Drawn[], limitMs: number): Promise<Trial[]> {
    const inputs = batch.map(({ input }) => input);
    const options = { limitMs, exactLineEndings: this.exactLineEndings };
    const seen = await onBoth(this.sides, ({ runner, file }) => runner.observe(file, inputs, options));
    return batch.flatMap((drawn, index) => {
      const [before, after] = [seen.before[index], seen.after[index]];
      return before && after ? [{ drawn, before, after }] : [];
    });
  }
}

/** Names the sides on which a trial timed out. */
export function hangsIn(trial: Both<Observation>): string {
  return (["before", "after"] as const).filter((side) => trial[side].ending === "timed out").join();
}
