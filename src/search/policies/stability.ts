// Output that varies by itself must not pass for a difference or a kill, nor be kept.
import { bothAtOnce, SIDE_NAMES, type Both, type SideName } from "../../core/both";
import type { JsonInput } from "../../core/json-input";
import { observationOf } from "../../core/observation";
import type { Outcome } from "../../core/outputs";
import { observeAll, restart, type ObservedInput, type Side } from "../side";
import { Sides, type Trial } from "../sides";
import { differs } from "./overlooked";

const RUNS = 4;

/** What varies by process, such as its id, shows only in a new one. */
type Where = "here" | "in a new process";

/** The inputs that give something else when they are run again, in the opposite order. One that hung is not tried. */
export async function varyingOn(
  side: Side,
  known: readonly ObservedInput[],
  where: Where = "here",
): Promise<Set<JsonInput>> {
  if (where !== "here") restart(side);
  const finished = known.filter(({ status }) => status !== "timed out").reverse();
  return changedAmong(finished, await observeAll(side, finished));
}

/** The same for two sides, with the side that varied. */
export async function varyingAmong(
  { each }: Sides,
  trials: readonly Trial[],
  where?: Where,
): Promise<Map<JsonInput, SideName>> {
  const varying = await bothAtOnce((side) =>
    varyingOn(
      each[side],
      trials.map((trial) => trial[side]),
      where,
    ),
  );
  return new Map(SIDE_NAMES.flatMap((side) => Array.from(varying[side], (input) => [input, side] as const)));
}

/** The inputs for which a second run, in the same order, has another digest. */
export function changedAmong(
  first: readonly ObservedInput[],
  again: readonly ObservedInput[],
): Set<JsonInput> {
  return new Set(first.flatMap(({ input, digest }, at) => (digest === again[at]?.digest ? [] : input)));
}

/** Whether inputs that share their modules do the same work, and give the same, in either order. */
export async function isStateless(side: Side, inputs: readonly ObservedInput[]): Promise<boolean> {
  const sides = Sides.of(side);
  const doings = (trials: Trial[]): string[] => trials.map(({ after }) => `${after.digest} ${after.steps}`);
  const [forth, back] = [await sides.glance(inputs), await sides.glance(inputs.toReversed())];
  return sides.freshness.isUndisturbed && doings(forth).join() === doings(back).reverse().join();
}

/** Two outcomes of one input. If it is unstable on a `side`, both are that side's. */
export interface Confirmation extends Both<Outcome> {
  readonly isStable: boolean;
  readonly side?: SideName;
}

/** Runs an input that has differed again and again. It is a difference only if each side agrees with itself. */
export async function confirm(
  sides: Both<Side>,
  input: JsonInput,
  where: Where = "here",
): Promise<Confirmation> {
  const run = (side: SideName): Promise<Outcome> => {
    if (where !== "here") restart(sides[side]);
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

function areSame({ before, after }: Both<Outcome>): boolean {
  return !differs({ before: observationOf(before), after: observationOf(after, before) });
}
