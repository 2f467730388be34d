import { both, bothAtOnce, SIDE_NAMES, type Both } from "../core/both";
import type { Detail } from "../core/clues";
import type { Observation } from "../core/observation";
import type { GeneratedInput } from "./inputs";
import { observeAll, TimeLimit, type Side } from "./observe";

/** An input, and what each side made of it. */
export interface Trial extends GeneratedInput, Both<Observation> {}

/** Runs inputs on two sides at once. */
export class SideBySide {
  constructor(
    readonly sides: Both<Side>,
    private readonly limits = both((side) => new TimeLimit(sides[side].suite.runner.timeoutMs)),
  ) {}

  /** So many inputs have hung that `run` runs no more. */
  get hasGivenUp(): boolean {
    return SIDE_NAMES.some((side) => this.limits[side].isSpent);
  }

  /** Starts the count of hangs afresh, for the same sides or for others that take as long. */
  renewed(sides = this.sides): SideBySide {
    for (const side of SIDE_NAMES) this.limits[side].renew();
    return new SideBySide(sides, this.limits);
  }

  async run(inputs: readonly GeneratedInput[], detail?: Detail): Promise<Trial[]> {
    if (this.hasGivenUp) return [];
    const seen = await bothAtOnce((side) =>
      observeAll(this.sides[side], inputs, { time: this.limits[side], detail }),
    );
    return inputs.flatMap(({ input, origin }, index) => {
      const [before, after] = [seen.before[index], seen.after[index]];
      return before && after ? [{ input, origin, before, after }] : [];
    });
  }
}

export function differs({ before, after }: Both<Observation>): boolean {
  return (before.digestWithoutWording ?? before.digest) !== (after.digestWithoutWording ?? after.digest);
}

export function isRepeatOf(again: Trial, first: Trial): boolean {
  return SIDE_NAMES.every((side) => again[side].digest === first[side].digest);
}

export function isUnreal(trial: Trial): boolean {
  return SIDE_NAMES.some((side) => trial[side].clues?.isUnreal);
}

export function hasHung(trial: Trial): boolean {
  return SIDE_NAMES.some((side) => trial[side].status === "timed out");
}
