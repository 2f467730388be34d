import { sourceOf, type Mutant } from "../../core/code/mutants";
import type { Runner } from "../../run/runner";
import { overlaid, type Version } from "../../run/versions/version";
import { firstDifference } from "../../search/first-difference";
import type { ObservedInput } from "../../search/observe";
import type { Suite } from "../../suites/suite";
import type { Baseline } from "./baseline";

/** Without an input, it was the examples themselves that changed. */
interface Kill {
  readonly suite: Suite;
  readonly input?: ObservedInput;
}

export function mutated({ traced }: Baseline, mutant: Mutant): Version {
  return overlaid(traced, [[mutant.code.file, sourceOf(mutant)]]);
}

/** The mutants that the golden masters would not notice. */
export async function aliveAmong(
  mutants: readonly Mutant[],
  baseline: Baseline,
  runner: Runner,
): Promise<Mutant[]> {
  const kills: (Kill | undefined)[] = [];
  for (const mutant of mutants) kills.push(await killOf(mutant, baseline, runner));

  // A mutant may spoil its process, and then every later one seems to be killed.
  if (await isSpoiled(kills, baseline)) {
    runner.on(baseline.traced).restart();
    for (const [index, mutant] of mutants.entries()) {
      kills[index] = await killOf(mutant, baseline, runner);
      runner.on(baseline.traced).restart();
    }
  }
  return mutants.filter((_, index) => kills[index] === undefined);
}

async function killOf(mutant: Mutant, baseline: Baseline, runner: Runner): Promise<Kill | undefined> {
  const reaching = baseline.suites
    .map(({ suite, reach }) => ({ suite: suite.using(runner), inputs: reach.get(mutant.region) ?? [] }))
    .filter(({ inputs }) => inputs.length > 0)
    // The cases file with the most inputs through a region is the likeliest to be about it.
    .sort((a, b) => b.inputs.length - a.inputs.length);
  if (reaching.length === 0) return undefined;
  const version = mutated(baseline, mutant);
  for (const { suite, inputs } of reaching) {
    const input = await firstDifference({ suite, version }, inputs);
    if (input !== undefined) return { suite, input };
  }
  for (const { suite } of reaching) if (!(await suite.hasSameCasesOn(version))) return { suite };
  return undefined;
}

async function isSpoiled(kills: readonly (Kill | undefined)[], { traced }: Baseline): Promise<boolean> {
  for (const [input, suite] of new Map(kills.map((kill) => [kill?.input, kill?.suite]))) {
    if (input && suite && (await firstDifference({ suite, version: traced }, [input]))) return true;
  }
  return false;
}
