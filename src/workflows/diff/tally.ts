import type { JsonInput } from "../../core/json-input";
import { asExample, withoutRepeats, type GeneratedInput } from "../../search/inputs";
import { differs, type SideBySide, type Trial } from "../../search/side-by-side";

export type Group = "same" | "differing" | "threwOnBoth" | "failedOnBoth" | "crashedOnBoth";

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

  has(input: JsonInput): boolean {
    return this.groups.has(input);
  }

  inputsThatAgree(): GeneratedInput[] {
    return [...this.groups.keys()]
      .filter((input) => !this.differing.has(input) && !this.crashedOnBoth.has(input))
      .map(asExample);
  }

  async add(inputs: readonly GeneratedInput[]): Promise<void> {
    const unseen = new Set(withoutRepeats(inputs).filter(({ input }) => !this.has(input)));
    for (const trial of await this.sideBySide.run([...unseen])) this.note(trial);
    this.hasGivenUp = this.sideBySide.hasGivenUp;
    for (const group of inputs.flatMap((each) =>
      unseen.has(each) ? [] : (this.groups.get(each.input) ?? []),
    )) {
      this.counts.tried++;
      this.counts[group]++;
    }
  }

  note(trial: Trial): void {
    const group = groupOf(trial);
    if (group === "differing" || group === "crashedOnBoth") this[group].set(trial.input, trial);
    this.count(trial.input, group);
  }

  /** Counts an input that has been run, unless it is known. */
  count(input: JsonInput, group: Group): void {
    if (this.has(input)) return;
    this.groups.set(input, group);
    for (const count of [group, "tried", "distinct"] as const) this.counts[count]++;
  }
}

export function groupOf(trial: Trial): Group {
  const { status, crash } = trial.after;
  if (differs(trial)) return "differing";
  if (crash !== undefined) return "crashedOnBoth";
  return status === "succeeded" ? "same" : status === "exited with an error" ? "failedOnBoth" : "threwOnBoth";
}
