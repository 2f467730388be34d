import type { JsonInput } from "../../core/json-input";
import { withoutRepeats, type GeneratedInput } from "../../search/inputs";
import { differs, type SideBySide, type Trial } from "../../search/side-by-side";

type Group = "same" | "differing" | "threwOnBoth" | "failedOnBoth" | "crashedOnBoth";

/** How many inputs fell into each group. Repeats count, though each input is run only once. */
export type Counts = Record<Group | "tried" | "distinct", number>;

/** Runs inputs on both sides, counts them, and keeps those that differ or give nothing to compare. */
export class Tally {
  readonly counts: Counts = {
    tried: 0,
    distinct: 0,
    same: 0,
    differing: 0,
    threwOnBoth: 0,
    failedOnBoth: 0,
    crashedOnBoth: 0,
  };
  readonly differing = new Map<JsonInput, Trial>();
  readonly crashedOnBoth = new Map<JsonInput, Trial>();
  /** So many inputs hung that the rest were not tried. */
  hasGivenUp = false;
  private readonly groups = new Map<JsonInput, Group>();

  constructor(private readonly sideBySide: SideBySide) {}

  async add(inputs: readonly GeneratedInput[]): Promise<void> {
    const unseen = withoutRepeats(inputs).filter(({ input }) => !this.groups.has(input));
    for (const trial of await this.sideBySide.run(unseen)) {
      const group = groupOf(trial);
      this.groups.set(trial.input, group);
      if (group === "differing" || group === "crashedOnBoth") this[group].set(trial.input, trial);
      this.counts.distinct++;
    }
    this.hasGivenUp = this.sideBySide.hasGivenUp;
    for (const group of inputs.flatMap(({ input }) => this.groups.get(input) ?? [])) {
      this.counts.tried++;
      this.counts[group]++;
    }
  }
}

function groupOf(trial: Trial): Group {
  const { status, crash } = trial.after;
  if (differs(trial)) return "differing";
  if (crash !== undefined) return "crashedOnBoth";
  return status === "succeeded" ? "same" : status === "exited with an error" ? "failedOnBoth" : "threwOnBoth";
}
