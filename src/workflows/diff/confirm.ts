import type { Outcome } from "../../core/outcome";
import { observationOf } from "../../run/observation";
import type { Both } from "./duel";
import type { Findings } from "./findings";

const RUNS = 4;

export interface Suspect {
  readonly id: string;
  readonly input: string;
  readonly exactLineEndings: boolean;
  /** Runs the input on one side, with the full time limit. */
  readonly run: (side: keyof Both<unknown>) => Promise<Outcome>;
}

/** Runs an input that has differed again and again. It is a difference only if each side agrees with itself. */
export async function confirm({ run, ...suspect }: Suspect): Promise<Partial<Findings>> {
  const digestOf = (outcome: Outcome): string => observationOf(outcome, suspect).digest;
  // One side at a time, in case they compete for a file or a port.
  const first = { before: await run("before"), after: await run("after") };
  for (const side of ["before", "after"] as const) {
    const outcome = first[side];
    const hasHung = outcome.kind === "crashed" && outcome.timedOut;
    for (let attempt = 1; attempt < RUNS && !hasHung; attempt++) {
      const again = await run(side);
      if (digestOf(again) !== digestOf(outcome))
        return { unstable: [{ ...suspect, side, before: outcome, after: again }] };
    }
  }
  const found = [{ ...suspect, ...first }];
  return digestOf(first.before) === digestOf(first.after) ? { unstable: found } : { differences: found };
}
