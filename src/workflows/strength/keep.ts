import { groupBy } from "../../core/group-by";
import type { Pool } from "../../run/process/pool";
import type { Scope } from "../../suites/scope";
import { checkFile } from "../check";
import type { Hole } from "./holes";

/** Saves the holes' inputs and runs them, so that their output awaits approval. Returns their cases' ids. */
export async function keepHoles(holes: readonly Hole[], scope: Scope, pool: Pool): Promise<string[]> {
  // The processes have run mutants, and what is approved must owe nothing to those.
  for (const runner of pool.runners) runner.on(scope.version).restart();
  return pool.map([...groupBy(holes, ({ suite }) => suite)], async ([suite, own], runner) => {
    const id = suite.keep(own.map(({ input }) => input));
    await checkFile({ ...scope, selection: { filters: [] } }, suite.file, runner);
    return id;
  });
}
