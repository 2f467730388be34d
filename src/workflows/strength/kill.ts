import type { Mutant } from "../../core/code/mutants";
import type { Pool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import { firstDifference } from "../../search/first-difference";
import { switching, type Mutate } from "../../search/mutated-versions";
import type { ObservedInput } from "../../search/observe";
import type { SearchableSuite } from "../../suites/suite";
import type { Baseline, TracedSuite } from "./baseline";

export function switchingOver(
  mutants: readonly Mutant[],
  { traced, suites }: Baseline,
  pool: Pool,
): Promise<Mutate> {
  return switching(traced, mutants, async (version) => {
    const differences = await pool.map(suites, ({ suite, observed }, runner) =>
      firstDifference({ suite: suite.using(runner), version }, observed),
    );
    return !differences.some(Boolean);
  });
}

/** Whether `check` would fail with this mutant in the code. */
export async function isKilled(
  mutant: Mutant,
  mutate: Mutate,
  baseline: Baseline,
  runner: Runner,
): Promise<boolean> {
  const inputsThrough = ({ reach }: TracedSuite, region = mutant.region): readonly ObservedInput[] =>
    reach.get(region) ?? [];
  const likeliestFirst = (traced: TracedSuite): ObservedInput[] => [
    ...new Set([...inputsThrough(traced, mutant.innerRegion), ...inputsThrough(traced)]),
  ];
  // The cases file with the most inputs through a region is the likeliest to be about it.
  const reaching = baseline.suites
    .filter((each) => inputsThrough(each).length > 0)
    .sort((a, b) => inputsThrough(b).length - inputsThrough(a).length);
  if (reaching.length === 0) return false;
  const version = mutate(mutant);
  for (const traced of reaching) {
    const suite = traced.suite.using(runner);
    // Examples may be made from the code, and a check would then run the mutant's own.
    const asMutated = traced.reachedOnLoading.has(mutant.region) ? await suite.reopenedOn(version) : suite;
    const inputs =
      asMutated === suite ? likeliestFirst(traced) : asMutated && inputsInPlaceOf(traced, asMutated);
    if (!asMutated || !inputs || (await firstDifference({ suite: asMutated, version }, inputs))) return true;
  }
  return false;
}

/** Each new input, with what its master holds. Undefined if the masters cannot match, whatever the inputs give. */
function inputsInPlaceOf(
  { suite, observed }: TracedSuite,
  other: SearchableSuite,
): ObservedInput[] | undefined {
  const known = new Map(observed.map((each) => [each.input, each]));
  const others = new Map(other.cases.map((each) => [each.id, each]));
  const inputs: ObservedInput[] = [];
  for (const { id, labelled, inputs: own, masters } of suite.cases) {
    const theirs = others.get(id);
    const isSameFile = theirs?.masters[0]?.approved === masters[0]?.approved && theirs?.labelled === labelled;
    // A labelled master spells out its inputs.
    if (!theirs || !isSameFile || (labelled && theirs.inputs.join() !== own.join())) return undefined;
    inputs.push(
      ...own.map((input, index) => ({
        ...(known.get(input) as ObservedInput),
        input: theirs.inputs[index] as string,
      })),
    );
  }
  return others.size === suite.cases.length ? inputs : undefined;
}
