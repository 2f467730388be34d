// Output that varies by itself may still differ: it has begun or ceased to vary, or a steady part of it has changed.
import { both, bothAtOnce, SIDE_NAMES, type Both } from "../../core/both";
import { soleTextOf, type Outcome } from "../../core/outputs";
import { bySize } from "../../search/policies/shrinking";
import { restart } from "../../search/side";
import type { Trial } from "../../search/sides";
import { distinctPlaces, type Targets } from "../../search/targets";
import type { Comparison } from "./comparison";
import type { Findings } from "./findings";

const MAX_INPUTS = 8;
const RUNS = 4;
const WORD = /[\w.+/=-]+|\S/g;

export async function steadyDifferenceAmong(
  { suite, sides: { each } }: Pick<Comparison, "suite" | "sides">,
  trials: readonly Trial[],
  targets: Targets,
): Promise<Partial<Findings>> {
  const tried = trials.toSorted(bySize).slice(0, MAX_INPUTS);
  const runs = tried.map(() => both((): Outcome[] => []));
  // A process's id is steady within it.
  for (let round = 0; round < RUNS && tried.length > 0; round++)
    await bothAtOnce(async (side) => {
      if (round % 2 === 0) restart(each[side]);
      for (const [at, { input }] of tried.entries())
        runs[at]?.[side].push(await each[side].suite.run(each[side].version, input));
    });
  const at = runs.findIndex((outcomes) => differsSteadily(both((side) => outcomes[side].map(wordsOf))));
  const [trial, outcomes] = [tried[at], runs[at]];
  if (!trial || !outcomes) return {};
  const lines = distinctPlaces(targets.note(trial).map(({ place }) => place));
  const shown = both((side) => outcomes[side][0] as Outcome);
  return {
    differences: [{ id: suite.file.id, input: suite.show(trial.input), lines, home: "scripts", ...shown }],
    inputsTried: 1,
    inputsDistinct: 1,
    inputsDiffering: 1,
    distinctDiffering: 1,
  };
}

/** `runs` holds the words of each run on each side. */
export function differsSteadily(runs: Both<readonly (readonly string[])[]>): boolean {
  const texts = both((side) => new Set(runs[side].map((words) => words.join(" "))));
  const [old = [], now = []] = SIDE_NAMES.map((side) => runs[side][0]);
  const [fewer, more] = Object.values(texts).sort((a, b) => a.size - b.size) as [Set<string>, Set<string>];
  // One side may only seem steady, as a coin does that falls the same way four times.
  if (fewer.size === 1) return more.size === RUNS || [...fewer].every((text) => !more.has(text));
  if (!SIDE_NAMES.every((side) => runs[side].every(({ length }) => length === runs[side][0]?.length)))
    return false;
  const isSteady = (at: number): boolean =>
    SIDE_NAMES.every((side) => runs[side].every((words) => words[at] === runs[side][0]?.[at]));
  return old.length !== now.length || old.some((word, at) => word !== now[at] && isSteady(at));
}

function wordsOf(outcome: Outcome): string[] {
  return soleTextOf(outcome)?.match(WORD) ?? [];
}
