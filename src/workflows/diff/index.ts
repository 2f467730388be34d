import { availableParallelism } from "node:os";
import { UserError } from "../../core/errors";
import { Pool } from "../../run/pool";
import { build } from "../../run/trees/build";
import { openTree, type Side } from "../../run/trees/open-tree";
import { Filters } from "../../suites/filters";
import { scanProject } from "../../suites/project";
import { requireCases } from "../open-suites";
import type { SearchOptions } from "../search/inputs";
import { compareCasesFiles } from "./cases-files";
import type { Both } from "./duel";
import { merged, type Findings } from "./findings";

interface DiffOptions extends SearchOptions {
  readonly before: string;
  readonly after?: string;
  readonly filters: readonly string[];
  readonly build?: string;
  readonly timeoutMs: number;
}

export interface DiffResult extends Findings {
  readonly seed: number;
  readonly sides: Both<Pick<Side, "label" | "staleLockfiles">>;
}

/** Compares the behaviour of two trees. `here` is the folder that the user is in. */
export async function diff(here: string, options: DiffOptions): Promise<DiffResult> {
  const sides = { before: await openTree(here, options.before), after: await openTree(here, options.after) };
  const runnersEach = Math.ceil(availableParallelism() / 2);
  const pools = {
    before: new Pool(sides.before, options.timeoutMs, runnersEach),
    after: new Pool(sides.after, options.timeoutMs, runnersEach),
  };
  try {
    for (const name of ["before", "after"] as const) {
      if (options.build !== undefined) await build(sides[name], options.build);
      pools[name].runners[0].start();
    }
    const projects = { before: scanProject(sides.before.root), after: scanProject(sides.after.root) };
    pools.before.warmUp(projects.before.casesFiles.slice(0, 1).map(({ path }) => path));
    requireCases(projects.after, options.after ?? here);
    const filters = new Filters(projects.after, options.filters);
    const hasTextTests = projects.before.textTests.length + projects.after.textTests.length > 0;
    const findings = merged([
      hasTextTests
        ? await (require("./text-tests") as typeof import("./text-tests")).compareTextTests(
            projects,
            pools,
            filters,
            options,
          )
        : {},
      await compareCasesFiles(projects, pools, filters, options),
    ]);
    if (findings.problems.length === 0) filters.requireAllMatched();
    if (findings.problems.length + findings.inputsTried === 0)
      throw new UserError("The filters leave no case to compare.");
    return { ...findings, seed: options.seed, sides };
  } finally {
    for (const name of ["before", "after"] as const) {
      pools[name].close();
      sides[name].close();
    }
  }
}
