import { UserError } from "../../core/errors";
import { groupBy } from "../../core/group-by";
import type { Pool } from "../../run/pool";
import { KEPT_CASE, keepInputs } from "../../suites/kept-inputs";
import type { Project } from "../../suites/project";
import { check } from "../check";
import type { Hole } from "./hunt";

/** Saves the holes' inputs and runs them, so that their output awaits approval. Returns their cases' ids. */
export async function keepHoles(project: Project, holes: readonly Hole[], pool: Pool): Promise<string[]> {
  const bySuite = [...groupBy(holes, ({ suite }) => suite)];
  for (const [{ file, plan }] of bySuite) {
    if (plan.cases.some(({ name }) => name.toLowerCase() === KEPT_CASE)) {
      throw new UserError(
        `${file.id} has a case named "${KEPT_CASE}", which is the name for kept inputs. Rename it.`,
      );
    }
  }
  for (const [{ file }, own] of bySuite)
    keepInputs(
      file.stem,
      own.map(({ input }) => input),
    );

  // The processes have run mutants, and what is approved must owe nothing to those.
  for (const runner of pool.runners) {
    runner.stop();
    runner.substitutes = new Map();
  }
  const files = bySuite.map(([{ file }]) => file);
  if (files.length > 0) await check(project, pool, { filters: files.map(({ path }) => path) });
  return files.map(({ id }) => `${id}.${KEPT_CASE}`);
}
