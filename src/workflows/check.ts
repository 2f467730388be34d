import type { Detail } from "../core/diff/hunks";
import type { CaseResult } from "../core/verdict";
import type { Pool } from "../run/pool";
import type { Runner } from "../run/runner";
import { Filters } from "../suites/filters";
import type { Project } from "../suites/project";
import type { Suite } from "../suites/suite";
import { judgeBrokenFile, judgeCase, judgeLeftovers } from "./judge-suite";
import { forEachSuite, requireCases } from "./open-suites";

export interface CheckOptions {
  readonly filters: readonly string[];
  readonly detail: Detail;
}

export interface CheckResult {
  readonly root: string;
  readonly cases: readonly CaseResult[];
  /** Approved files that no cases file or test file claims. */
  readonly unclaimed: readonly string[];
}

/** Compares what the project's cases give now with their approved files. */
export async function check(project: Project, pool: Pool, options: CheckOptions): Promise<CheckResult> {
  requireCases(project);
  const filters = new Filters(project, options.filters);
  const { results, broken } = await forEachSuite(project, filters, pool, async (suite, runner) => {
    const judged = await checkSuite(suite, runner, options.detail);
    const orphans = judgeLeftovers(suite.leftovers);
    // A filter is for working on some cases, and an orphan is not one, unless nothing else matched.
    return filters.isEmpty || judged.length === 0 ? [...judged, ...orphans] : judged;
  });
  if (broken.length === 0) filters.requireAllMatched();
  const unclaimed = filters.isEmpty ? (project.stored.get(undefined) ?? []) : [];
  return {
    root: project.root,
    cases: [...broken.map(({ file, crash }) => judgeBrokenFile(project, file, crash)), ...results.flat()],
    unclaimed: unclaimed.filter(({ role }) => role === "approved").map(({ approved }) => approved),
  };
}

async function checkSuite(suite: Suite, runner: Runner, detail: Detail): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  for (const current of suite.cases) {
    results.push(judgeCase(suite, current, await runner.runCase(suite.file.path, current), detail));
  }
  return results;
}
