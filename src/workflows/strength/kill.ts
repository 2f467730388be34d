import { sourceOf, type Mutant } from "../../core/code/mutants";
import type { Runner, Substitutes } from "../../run/runner";
import type { Suite } from "../../suites/suite";
import type { Baseline } from "./baseline";
import { firstToObject, type Witness } from "./witnesses";

/** Without a witness, it was the examples themselves that changed. */
interface Kill {
  readonly suite: Suite;
  readonly witness?: Witness;
}

export function mutated({ traced }: Baseline, mutant: Mutant): Substitutes {
  return new Map(traced).set(mutant.code.file, sourceOf(mutant));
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
  if (await isSpoiled(kills, baseline, runner)) {
    for (const [index, mutant] of mutants.entries()) {
      runner.stop();
      kills[index] = await killOf(mutant, baseline, runner);
    }
    runner.stop();
  }
  return mutants.filter((_, index) => kills[index] === undefined);
}

async function killOf(mutant: Mutant, baseline: Baseline, runner: Runner): Promise<Kill | undefined> {
  const panels = baseline.panels
    .map((panel) => ({ suite: panel.suite, witnesses: panel.reaching(mutant.region) }))
    .filter(({ witnesses }) => witnesses.length > 0)
    // The cases file with the most inputs through a region is the likeliest to be about it.
    .sort((a, b) => b.witnesses.length - a.witnesses.length);
  if (panels.length > 0) runner.substitutes = mutated(baseline, mutant);
  for (const { suite, witnesses } of panels) {
    const witness = await firstToObject(runner, suite, witnesses);
    if (witness !== undefined) return { suite, witness };
  }
  // Examples may come from the code itself, and a check would then run other inputs.
  for (const { suite } of panels) {
    const opened = await runner.ask("replan", [suite.file.path]);
    if (opened.kind === "crashed" || JSON.stringify(opened.plan) !== JSON.stringify(suite.plan))
      return { suite };
  }
  return undefined;
}

async function isSpoiled(
  kills: readonly (Kill | undefined)[],
  { traced }: Baseline,
  runner: Runner,
): Promise<boolean> {
  runner.substitutes = traced;
  for (const { suite, witness } of new Map(
    kills.flatMap((kill) => (kill ? [[kill.witness, kill] as const] : [])),
  ).values()) {
    if (witness && (await firstToObject(runner, suite, [witness]))) return true;
  }
  return false;
}
