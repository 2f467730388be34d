import pLimit from "p-limit";
import type { CaseResult } from "../core/verdict";
import type { Pool } from "../run/process/pool";
import type { Runner } from "../run/runner";
import type { SuiteFile } from "../suites/found-files";
import { openSuite, relevantAmong, requireMatches } from "../suites/open";
import { filesToOpen, type Scope } from "../suites/scope";
import type { BrokenSuite, Suite } from "../suites/suite";
import { checksOf } from "./check-case";
import { filtersForShown } from "./shown-filters";

export interface CheckResult {
  readonly root: string;
  readonly cases: readonly CaseResult[];
  /** Approved files that no cases file or test file claims. */
  readonly unclaimed: readonly string[];
  readonly missingCases?: Suite["missingCases"];
  /** The filters that select its failures, and nothing that it has not shown. */
  readonly filters?: readonly string[];
  /** The suites whose scripts run under an earlier release's rules. */
  readonly upgradable?: readonly string[];
}

export interface CheckedSuite {
  readonly suite: Suite | BrokenSuite;
  readonly cases: readonly CaseResult[];
}

/** Compares what the cases give now with their approved files. */
export async function check(scope: Scope, pool: Pool): Promise<CheckResult> {
  return resultOf(
    scope,
    await pool.map(filesToOpen(scope), (file, runner) => checkFile(scope, file, runner)),
  );
}

export async function checkFile(scope: Scope, file: SuiteFile, runner: Runner): Promise<CheckedSuite> {
  const suite = await openSuite(scope, file, runner);
  const inTurn = pLimit(suite.kind === "suite" ? suite.concurrency : 1);
  return { suite, cases: await Promise.all(checksOf(suite, scope).map(({ run }) => inTurn(run))) };
}

export function resultOf(scope: Scope, checked: readonly CheckedSuite[]): CheckResult {
  const { project, selection } = scope;
  const suites = checked.map(({ suite }) => suite);
  requireMatches(suites, selection);
  const relevant = new Set(relevantAmong(suites, selection));
  const unclaimed = selection.filters.length === 0 ? (project.stored.get(undefined) ?? []) : [];
  return {
    root: project.root,
    cases: checked.flatMap(({ suite, cases }) => (relevant.has(suite) ? cases : [])),
    missingCases: suites.flatMap((suite) => (suite.kind === "suite" ? (suite.missingCases ?? []) : [])),
    filters: filtersForShown(scope, checked),
    upgradable: suites.flatMap((suite) =>
      suite.kind === "suite" && suite.upgrade && suite.cases.length > 0 ? suite.file.id : [],
    ),
    unclaimed: unclaimed.filter(({ role }) => role === "approved").map(({ approved }) => approved),
  };
}
