import { availableParallelism } from "node:os";
import { SIDE_NAMES, type Both } from "../../core/both";
import { Pool } from "../../run/process/pool";
import { build } from "../../run/versions/build";
import { openTree, type NamedTree } from "../../run/versions/open-tree";
import type { SearchOptions } from "../../search/inputs";
import { filesToOpen, scopeOf } from "../../suites/scope";
import { Refusal } from "../refusal";
import { compareProjects } from "./compare-projects";
import type { Findings } from "./findings";

interface DiffOptions extends SearchOptions {
  readonly before: string;
  readonly after?: string;
  readonly filters: readonly string[];
  readonly build?: string;
  readonly timeoutMs: number;
}

export interface DiffResult extends Findings {
  readonly seed: number;
  readonly trees: Both<Pick<NamedTree, "label" | "staleLockfiles">>;
}

/** Compares the behaviour of two trees. `here` is the folder that the user is in. */
export async function diff(here: string, options: DiffOptions): Promise<DiffResult> {
  const trees = { before: await openTree(here, options.before), after: await openTree(here, options.after) };
  // A runner keeps a process busy for each side.
  const pool = new Pool(options.timeoutMs, Math.ceil(availableParallelism() / 2));
  try {
    for (const side of SIDE_NAMES) {
      if (options.build !== undefined) await build(trees[side], options.build);
      pool.runners[0]?.warmUp(trees[side]);
    }
    const scopes = { before: scopeOf(trees.before), after: scopeOf(trees.after, options.filters) };
    pool.warmUp(
      trees.before,
      scopes.before.project.suiteFiles.filter(({ isSearchable }) => isSearchable).slice(0, 1),
    );
    const findings = await compareProjects(
      scopes,
      filesToOpen(scopes.after, options.after ?? here),
      pool,
      options,
    );
    if (findings.problems.length + findings.inputsTried === 0)
      throw new Refusal({ kind: "nothing to compare" });
    return { ...findings, seed: options.seed, trees };
  } finally {
    pool.close();
    for (const side of SIDE_NAMES) trees[side].close();
  }
}
