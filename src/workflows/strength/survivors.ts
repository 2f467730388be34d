import { contains, type Mutant } from "../../core/code/mutants";
import type { TracedCode } from "../../core/code/regions";
import type { Range } from "../../core/code/syntax";
import type { Pool } from "../../run/process/pool";
import type { SearchOptions } from "../../search/inputs";
import { isReached, type Baseline } from "./baseline";
import { HoleSearch, type GeneratedCounts, type GivenInputs, type Hole } from "./hole-search";
import { isKilled, switchingOver } from "./kill";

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
  options: SearchOptions & { readonly given?: GivenInputs },
): Promise<{ survivors: Survivor[]; generated: GeneratedCounts[] }> {
  const mutate = await switchingOver(mutants, baseline, pool);
  let done = 0;
  const kills = await pool.map(mutants, (mutant, runner) => {
    options.onProgress({ doing: "mutating", done: ++done, total: mutants.length });
    return isKilled(mutant, mutate, baseline, runner);
  });
  const alive = mutants.filter((_, index) => !kills[index]);
  if (alive.length === 0) return { survivors: [], generated: [] };

  options.onProgress({ doing: "generating" });
  const searches = baseline.suites
    .filter(({ suite }) => !options.given || suite.file.path === options.given.file)
    .map((suite) => new HoleSearch(suite, baseline, options.given));
  const generated = await pool.map(searches, (search, runner) => search.prepare(runner, options));
  done = 0;
  const survivors = await pool.map(alive, async (mutant, runner) => {
    options.onProgress({ doing: "seeking holes", done: ++done, total: alive.length });
    let hole: Hole | undefined;
    for (const search of searches) hole ??= await search.holeFor(mutant, runner);
    return { mutant, hole, isReached: isReached(mutant.region, baseline) };
  });
  return { survivors, generated };
}

export function unreachedIn({ regions }: TracedCode, baseline: Baseline): Range[] {
  const unreached = regions.filter(({ id }) => !isReached(id, baseline));
  return unreached.filter((region) => unreached.find((outer) => contains(outer, region)) === region);
}
