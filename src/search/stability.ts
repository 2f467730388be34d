// Output that varies by itself must not pass for a difference.
import { SIDE_NAMES, type Both, type SideName } from "../core/both";
import type { JsonInput } from "../core/json-input";
import { observationOf } from "../core/observation";
import type { Outcome } from "../core/outputs";
import { restart, type Side } from "./observe";
import { differs, hasHung, isRepeatOf, type SideBySide, type Trial } from "./side-by-side";

const RUNS = 4;

/** Two outcomes of one input. If it is unstable on a `side`, both are that side's. */
export interface Confirmation extends Both<Outcome> {
  readonly isStable: boolean;
  readonly side?: SideName;
}

/** Runs an input that has differed again and again. It is a difference only if each side agrees with itself. */
export async function confirm(
  sides: Both<Side>,
  input: JsonInput,
  inNewProcesses = false,
): Promise<Confirmation> {
  const run = (side: SideName): Promise<Outcome> => {
    if (inNewProcesses) restart(sides[side]);
    return sides[side].suite.run(sides[side].version, input);
  };
  // One side at a time, in case they compete for a file or a port.
  const first = { before: await run("before"), after: await run("after") };
  for (const side of SIDE_NAMES) {
    const before = first[side];
    const hasTimedOut = before.kind === "crashed" && before.timedOut;
    for (let attempt = 1; attempt < RUNS && !hasTimedOut; attempt++) {
      const after = await run(side);
      if (!areSame({ before, after })) return { isStable: false, side, before, after };
    }
  }
  return { ...first, isStable: !areSame(first) };
}

/** The trials that give something else when they are run again, in new processes. */
export async function unrepeatable(sideBySide: SideBySide, trials: readonly Trial[]): Promise<Set<Trial>> {
  for (const side of SIDE_NAMES) restart(sideBySide.sides[side]);
  const finished = trials.filter((trial) => !hasHung(trial));
  const again = await sideBySide.renewed().run(finished);
  return new Set(finished.filter((trial, index) => !isRepeatOf(again[index] ?? trial, trial)));
}

function areSame({ before, after }: Both<Outcome>): boolean {
  return !differs({ before: observationOf(before), after: observationOf(after, before) });
}
