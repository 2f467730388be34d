import { contains, type Mutant } from "../../core/code/mutants";
import type { TracedCode } from "../../core/code/regions";
import type { Range } from "../../core/code/syntax";
import type { Pool } from "../../run/pool";
import type { SearchOptions } from "../search/inputs";
import type { Baseline } from "./baseline";
import { Hunter, type Hole } from "./hunt";
import { isKilled } from "./kill";

export interface Survivor {
  readonly mutant: Mutant;
  readonly isReached: boolean;
  readonly hole?: Hole;
}

/** The mutants that the golden masters miss, each with an input that exposes it if one can be found. */
export async function survivorsAmong(
  mutants: readonly Mutant[],
  baseline: Baseline,
  pool: Pool,
  options: SearchOptions,
): Promise<Survivor[]> {
  let done = 0;
  const killed = await pool.map(mutants, (mutant, runner) => {
    options.onProgress(`mutant ${++done} of ${mutants.length}`);
    return isKilled(mutant, baseline, runner);
  });
  const alive = mutants.filter((_, index) => !killed[index]);
  if (alive.length === 0) return [];

  options.onProgress("generating inputs");
  const hunters = baseline.panels.map((panel) => new Hunter(panel, baseline));
  await pool.map(hunters, (hunter, runner) => hunter.prepare(runner, options));
  done = 0;
  return pool.map(alive, async (mutant, runner) => {
    options.onProgress(`survivor ${++done} of ${alive.length}`);
    let hole: Hole | undefined;
    for (const hunter of hunters) hole ??= await hunter.holeFor(mutant, runner);
    return { mutant, hole, isReached: isReached(mutant.region, baseline) };
  });
}

function isReached(region: number, { panels }: Baseline): boolean {
  return panels.some((panel) => panel.reaching(region).length > 0);
}

export function unreachedIn({ regions }: TracedCode, baseline: Baseline): Range[] {
  const unreached = regions.filter(({ id }) => !isReached(id, baseline));
  return unreached.filter((region) => unreached.find((outer) => contains(outer, region)) === region);
}
