import { sourceOf, type Mutant } from "../../core/code/mutants";
import type { Runner } from "../../run/runner";
import { overlaid, type Version } from "../../run/versions/version";
import { firstDifference } from "../../search/first-difference";
import type { Baseline } from "./baseline";

export function mutated({ traced }: Baseline, mutant: Mutant): Version {
  return overlaid(traced, [[mutant.code.file, sourceOf(mutant)]]);
}

/** The mutants that the golden masters would not notice. */
export async function aliveAmong(
  mutants: readonly Mutant[],
  baseline: Baseline,
  runner: Runner,
): Promise<Mutant[]> {
  const alive: Mutant[] = [];
  for (const mutant of mutants) if (!(await isKilled(mutant, baseline, runner))) alive.push(mutant);
  return alive;
}

async function isKilled(mutant: Mutant, baseline: Baseline, runner: Runner): Promise<boolean> {
  const reaching = baseline.suites
    .map(({ suite, reach }) => ({ suite: suite.using(runner), inputs: reach.get(mutant.region) ?? [] }))
    .filter(({ inputs }) => inputs.length > 0)
    // The cases file with the most inputs through a region is the likeliest to be about it.
    .sort((a, b) => b.inputs.length - a.inputs.length);
  if (reaching.length === 0) return false;
  const version = mutated(baseline, mutant);
  for (const { suite, inputs } of reaching)
    if (await firstDifference({ suite, version }, inputs)) return true;
  for (const { suite } of reaching) if (!(await suite.hasSameCasesOn(version))) return true;
  return false;
}
