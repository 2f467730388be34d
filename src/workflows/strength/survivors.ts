import { contains, type Mutant } from "../../core/code/mutants";
import type { TracedCode } from "../../core/code/regions";
import type { Range } from "../../core/code/syntax";
import type { Pool } from "../../run/pool";
import type { SearchOptions } from "../search/inputs";
import type { Baseline } from "./baseline";
import { Hunter, type Hole, type Search } from "./hunt";
import { aliveAmong } from "./kill";

export interface Survivor {
  readonly mutant: Mutant;
  readonly isReached: boolean;
  readonly hole?: Hole;
}

const BATCH = 12;

/** The mutants that the golden masters miss, each with an input that exposes it if one can be found. */
export async function survivorsAmong(
  mutants: readonly Mutant[],
  baseline: Baseline,
  pool: Pool,
  options: SearchOptions,
): Promise<{ survivors: Survivor[]; searches: Search[] }> {
  let done = 0;
  const batches = Array.from({ length: Math.ceil(mutants.length / BATCH) }, (_, index) =>
    mutants.slice(index * BATCH, (index + 1) * BATCH),
  );
  const outcomes = await pool.map(batches, (batch, runner) => {
    options.onProgress(`mutant ${BATCH * done++ + 1} of ${mutants.length}`);
    return aliveAmong(batch, baseline, runner);
  });
  const alive = outcomes.flat();
  if (alive.length === 0) return { survivors: [], searches: [] };

  options.onProgress("generating inputs");
  const hunters = baseline.panels.map((panel) => new Hunter(panel, baseline));
  const searches = await pool.map(hunters, (hunter, runner) => hunter.prepare(runner, options));
  done = 0;
  const survivors = await pool.map(alive, async (mutant, runner) => {
    options.onProgress(`survivor ${++done} of ${alive.length}`);
    let hole: Hole | undefined;
    for (const hunter of hunters) hole ??= await hunter.holeFor(mutant, runner);
    return { mutant, hole, isReached: isReached(mutant.region, baseline) };
  });
  return { survivors, searches };
}

function isReached(region: number, { panels }: Baseline): boolean {
  return panels.some((panel) => panel.reaching(region).length > 0);
}

export function unreachedIn({ regions }: TracedCode, baseline: Baseline): Range[] {
  const unreached = regions.filter(({ id }) => !isReached(id, baseline));
  return unreached.filter((region) => unreached.find((outer) => contains(outer, region)) === region);
}
