import { observeAll, TimeLimit, type Limits, type ObservedInput, type Side } from "./observe";

/** How much more work than the original a version may do before it counts as an endless loop. */
const STEP_FACTOR = 20;
const SPARE_STEPS = 50_000;
const SECOND_LOOK = 100;
const TIME_FACTOR = 10;
const SPARE_MS = 1000;

/** The first of some inputs, observed on one version, on which another version gives something else. In haste, it may miss one. */
export async function firstDifference(
  side: Side,
  known: readonly ObservedInput[],
  isHasty = false,
): Promise<ObservedInput | undefined> {
  const digests = known.map(({ digest }) => digest);
  const observed = await observeAll(side, known, { ...limitsLike(known, side), isWarm: isHasty }, digests);
  const last = observed.length - 1;
  const differing = observed[last]?.digest === digests[last] ? undefined : known[last];
  if (differing === undefined || !observed[last]?.crash?.hasTooManySteps) return differing;

  // Code that has only become slow, as when a cache is gone, is no endless loop.
  const [again] = await observeAll(
    side,
    [differing],
    limitsLike([differing], side, isHasty ? 2 : SECOND_LOOK),
  );
  return again?.digest === differing.digest
    ? firstDifference(side, known.slice(last + 1), isHasty)
    : differing;
}

/** Generous limits for runs that should be like these. `leeway` multiplies the steps. */
export function limitsLike(known: readonly ObservedInput[], { suite }: Side, leeway = 1): Limits {
  const most = (measure: "ms" | "steps"): number =>
    known.reduce((max, each) => Math.max(max, each[measure]), 0);
  return {
    time: new TimeLimit(Math.min(suite.runner.timeoutMs, SPARE_MS + TIME_FACTOR * most("ms"))),
    maxSteps: leeway * (SPARE_STEPS + STEP_FACTOR * most("steps")),
  };
}
