import type { CaseResult } from "../core/verdict";
import type { Pool } from "../run/pool";
import type { Runner } from "../run/runner";
import { Filters } from "../suites/filters";
import type { Project } from "../suites/project";
import type { Shard } from "../suites/shard";
import type { Suite } from "../suites/suite";
import { judgeBrokenFile, judgeCase, judgeLeftovers } from "./judge-suite";
import { forEachSuite, requireCases, textTests } from "./open-suites";

export interface CheckOptions {
  readonly filters: readonly string[];
  readonly shard?: Shard;
  readonly forPage?: boolean;
  readonly withImports?: boolean;
}

export interface CheckResult {
  readonly root: string;
  readonly cases: readonly CaseResult[];
  /** Approved files that no cases file or test file claims. */
  readonly unclaimed: readonly string[];
}

/** The verdicts on the cases that one file declares. */
export interface Checked {
  readonly file: string;
  readonly cases: readonly CaseResult[];
  /** The files that it loaded, if they were asked for and can be known. */
  readonly imports?: readonly string[];
  /** For a TextTest suite, a guess in their place. */
  readonly dependsOn?: (file: string) => boolean;
}

/** Compares what the project's cases give now with their approved files. */
export async function check(project: Project, pool: Pool, options: CheckOptions): Promise<CheckResult> {
  requireCases(project);
  const filters = new Filters(project, options.filters, options.shard);
  return resultOf(project, filters, await checkEach(project, pool, filters, options));
}

export async function checkEach(
  project: Project,
  pool: Pool,
  filters: Filters,
  options: CheckOptions,
): Promise<Checked[]> {
  const commands =
    project.textTests.length > 0
      ? await textTests().checkTextTests(project, pool, filters, options.forPage)
      : [];
  const { results, broken } = await forEachSuite(
    project,
    filters,
    pool,
    async (suite, runner): Promise<Checked> => {
      const judged = await checkSuite(suite, runner, options);
      const orphans = judgeLeftovers(suite.leftovers);
      // A process that crashed may have taken its list with it.
      const isKnown = options.withImports && judged.every(({ crash }) => crash === undefined);
      return {
        file: suite.file.path,
        // A filter is for working on some cases, and an orphan is not one, unless nothing else matched.
        cases: filters.isEmpty || judged.length === 0 ? [...judged, ...orphans] : judged,
        imports: isKnown ? await runner.importsOf(suite.file.path) : undefined,
      };
    },
  );
  const checked = [
    ...broken.map(({ file, crash }) => ({ file: file.path, cases: [judgeBrokenFile(project, file, crash)] })),
    ...results,
    ...commands,
  ];
  // What is broken may have held the match.
  if (checked.every(({ cases }) => cases.every(({ crash }) => crash === undefined)))
    filters.requireAllMatched();
  return checked;
}

export function resultOf(
  { root, stored }: Project,
  filters: Filters,
  checked: readonly Checked[],
): CheckResult {
  const unclaimed = filters.isEmpty ? (stored.get(undefined) ?? []) : [];
  return {
    root,
    cases: checked.flatMap(({ cases }) => cases),
    unclaimed: unclaimed.filter(({ role }) => role === "approved").map(({ approved }) => approved),
  };
}

async function checkSuite(suite: Suite, runner: Runner, { forPage }: CheckOptions): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  for (const current of suite.cases) {
    results.push(judgeCase(suite, current, await runner.runCase(suite.file.path, current), forPage));
  }
  return results;
}
