import type { Mutant } from "../../core/code/mutants";
import type { TracedCode } from "../../core/code/regions";
import type { Range } from "../../core/code/syntax";
import type { Pool } from "../../run/process/pool";
import { Hunt, switchedOver, type Kills } from "../../search/policies/killing";
import { reachOf } from "../../search/reach";
import type { ObservedInput } from "../../search/side";
import type { Baseline } from "./baseline";
import { verdictOnItsOwnCases } from "./examples-from-code";
import { findHoles, type GeneratedCounts, type Hole, type HoleOptions } from "./holes";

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
  options: HoleOptions,
): Promise<{ survivors: Survivor[]; generated: GeneratedCounts[] }> {
  const switched = switchedOver(baseline.traced, mutants);
  const hunts = await pool.map(baseline.suites, (ground) => Hunt.start(ground, switched, ground.observed));
  let alive = mutants;
  for (const hunt of hunts) {
    const reach = reachOf(hunt.known);
    let done = mutants.length - alive.length;
    const kills = await hunt.inChunks(pool, alive, async (own, chunk) => {
      options.onProgress({ doing: "mutating", done: (done += chunk.length), total: mutants.length });
      const [settled, open]: [Kills, Mutant[]] = [new Map<Mutant, ObservedInput>(), []];
      for (const mutant of chunk) {
        const isKilled = await verdictOnItsOwnCases(mutant, own);
        if (isKilled === undefined) open.push(mutant);
        else if (isKilled) settled.set(mutant, hunt.known[0] as ObservedInput);
      }
      return new Map([...settled, ...(await own.kills(open, reach, "thoroughly"))]);
    });
    alive = alive.filter((mutant) => !kills.has(mutant));
  }

  const [holes, generated] = [new Map<Mutant, Hole>(), [] as GeneratedCounts[]];
  for (const hunt of alive.length > 0 ? hunts : []) {
    if (options.given && hunt.ground.side.suite.file.path !== options.given.file) continue;
    const found = await findHoles(
      alive.filter((mutant) => !holes.has(mutant)),
      hunt,
      baseline,
      pool,
      options,
    );
    for (const [mutant, hole] of found.holes) holes.set(mutant, hole);
    generated.push(found.counts);
  }
  const survivors = alive.map((mutant) => ({
    mutant,
    hole: holes.get(mutant),
    isReached: baseline.reached.has(mutant.region),
  }));
  return { survivors, generated };
}

/** Regions come in order, each before those inside it. */
export function unreachedIn({ regions }: TracedCode, { reached }: Baseline): Range[] {
  const outermost: Range[] = [];
  for (const region of regions)
    if (!reached.has(region.id) && region.end > (outermost.at(-1)?.end ?? -1)) outermost.push(region);
  return outermost;
}
