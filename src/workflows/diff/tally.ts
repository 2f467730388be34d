import type { JsonInput } from "../../core/json-input";
import { asExample, type GeneratedInput } from "../../search/inputs";
import { differs, type Overlooked } from "../../search/policies/overlooked";
import type { Sides, Trial } from "../../search/sides";

type Group = "same" | "differing" | "threwOnBoth" | "failedOnBoth" | "crashedOnBoth";

/** How many inputs fell into each group. Repeats count, though each input is run only once. */
export type Counts = Record<Group | "tried" | "distinct", number>;

/** Counts the inputs that both sides have run, and keeps the full runs of those that differ or give nothing to compare. */
export class Tally {
  readonly differing = new Map<JsonInput, Trial>();
  readonly crashedOnBoth = new Map<JsonInput, Trial>();
  private readonly groups = new Map<JsonInput, Group>();
  private readonly offers = new Map<JsonInput, number>();

  constructor(
    private readonly sides: Sides,
    private readonly overlooked: Overlooked,
  ) {}

  get size(): number {
    return this.groups.size;
  }

  get counts(): Counts {
    const counts = {
      tried: 0,
      distinct: this.size,
      same: 0,
      differing: 0,
      threwOnBoth: 0,
      failedOnBoth: 0,
      crashedOnBoth: 0,
    };
    this.groups.forEach((group, input) => {
      counts.tried += this.offers.get(input) ?? 1;
      counts[group] += this.offers.get(input) ?? 1;
    });
    return counts;
  }

  has(input: JsonInput): boolean {
    return this.groups.has(input);
  }

  inputsThatAgree(): GeneratedInput[] {
    return [...this.groups.keys()]
      .filter((input) => !this.differing.has(input) && !this.crashedOnBoth.has(input))
      .map(asExample);
  }

  /** Counts these inputs, and gives those that have not come before. */
  newAmong(inputs: readonly GeneratedInput[]): GeneratedInput[] {
    return inputs.filter(
      ({ input }) => this.offers.size < this.offers.set(input, (this.offers.get(input) ?? 0) + 1).size,
    );
  }

  /** Takes lean runs at their word only where the two sides agree. */
  async take(leads: readonly Trial[]): Promise<void> {
    const doubtful: Trial[] = [];
    for (const trial of leads) {
      if (isFull(trial) || (!differs(trial) && !trial.after.crash)) this.note(trial);
      else doubtful.push(trial);
    }
    for (const trial of await this.sides.observe(doubtful)) this.note(trial);
  }

  note(trial: Trial): void {
    const group = groupOf(trial);
    this.groups.set(trial.input, group);
    if (group === "differing" || group === "crashedOnBoth") this[group].set(trial.input, trial);
    else this.overlooked.noteMasksIn(trial);
  }
}

/** Only a full run is timed, or times out. */
function isFull({ before, after }: Trial): boolean {
  return [before, after].some(({ ms, status }) => ms !== undefined || status === "timed out");
}

function groupOf(trial: Trial): Group {
  const { status, crash } = trial.after;
  if (differs(trial)) return "differing";
  if (crash !== undefined) return "crashedOnBoth";
  return status === "succeeded" ? "same" : status === "exited with an error" ? "failedOnBoth" : "threwOnBoth";
}
