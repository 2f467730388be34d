import type { JsonInput } from "../../core/json-input";
import { gaveNoOutput } from "../../run/observation";
import type { Drawn } from "../search/inputs";
import { differs, type Duel, type Trial } from "./duel";

/** How the inputs fared. Repeats count, though each input is run only once. */
export interface Tally {
  tried: number;
  distinct: number;
  differing: number;
  threwOnBoth: number;
  /** These gave no output to compare. */
  crashedOnBoth: number;
}

type Fate = "same" | "differing" | "threwOnBoth" | "crashedOnBoth";

/** Runs inputs on both sides, and keeps those that differ. */
export class Survey {
  readonly tally: Tally = { tried: 0, distinct: 0, differing: 0, threwOnBoth: 0, crashedOnBoth: 0 };
  readonly differing = new Map<JsonInput, Trial>();
  readonly crashedOnBoth = new Map<JsonInput, Trial>();
  private readonly fates = new Map<JsonInput, Fate>();

  constructor(
    private readonly duel: Duel,
    private readonly onProgress: (tried: number) => void,
  ) {}

  async add(inputs: readonly Drawn[]): Promise<void> {
    const unseen = new Map(
      inputs.filter(({ input }) => !this.fates.has(input)).map((drawn) => [drawn.input, drawn]),
    );
    for await (const trial of this.duel.trials([...unseen.values()])) {
      const fate = fateOf(trial);
      this.fates.set(trial.drawn.input, fate);
      if (fate === "differing" || fate === "crashedOnBoth") this[fate].set(trial.drawn.input, trial);
      this.onProgress(++this.tally.distinct);
    }
    for (const fate of inputs.flatMap(({ input }) => this.fates.get(input) ?? [])) {
      this.tally.tried++;
      if (fate !== "same") this.tally[fate]++;
    }
  }
}

function fateOf(trial: Trial): Fate {
  if (differs(trial)) return "differing";
  if (gaveNoOutput(trial.after)) return "crashedOnBoth";
  return trial.after.ending === "returned" ? "same" : "threwOnBoth";
}
