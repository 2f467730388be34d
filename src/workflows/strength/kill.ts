import { sourceOf, type Mutant } from "../../core/code/mutants";
import type { Runner, Substitutes } from "../../run/runner";
import type { Baseline } from "./baseline";
import { firstToObject } from "./witnesses";

export function mutated({ traced }: Baseline, mutant: Mutant): Substitutes {
  return new Map(traced).set(mutant.code.file, sourceOf(mutant));
}

/** Whether the golden masters would notice the mutant. */
export async function isKilled(mutant: Mutant, baseline: Baseline, runner: Runner): Promise<boolean> {
  const panels = baseline.panels.filter((panel) => panel.reaching(mutant.region).length > 0);
  if (panels.length === 0) return false;
  runner.substitutes = mutated(baseline, mutant);
  // The cases file with the most inputs through a region is the likeliest to be about it.
  for (const panel of panels.sort(
    (a, b) => b.reaching(mutant.region).length - a.reaching(mutant.region).length,
  )) {
    if (await firstToObject(runner, panel.suite, panel.reaching(mutant.region))) return true;
  }
  // Examples may come from the code itself, and a check would then run other inputs.
  for (const { suite } of panels) {
    const opened = await runner.ask("replan", [suite.file.path]);
    if (opened.kind === "crashed" || JSON.stringify(opened.plan) !== JSON.stringify(suite.plan)) return true;
  }
  return false;
}
