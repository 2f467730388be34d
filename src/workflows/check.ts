import pLimit from "p-limit";
import { lazy } from "../core/lazy";
import type { CaseResult } from "../core/verdict";
import type { Pool } from "../run/process/pool";
import type { Runner } from "../run/runner";
import type { SuiteFile } from "../suites/found-files";
import { isPinnedSuite, openSuite, relevantAmong, requireMatches } from "../suites/open";
import { filesToOpen, type Scope } from "../suites/scope";
import type { BrokenSuite, Suite } from "../suites/suite";
import { checksOf } from "./check-case";
import { filtersForShown } from "./shown-filters";

const hints = lazy(() => require("./mend/hints") as typeof import("./mend/hints"));
const recent = lazy(() => require("./since") as typeof import("./since"));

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
  /** How many suites were not run, since no change concerns them. */
  readonly unconcerned?: number;
}

export interface CheckedSuite {
  readonly suite: Suite | BrokenSuite;
  readonly cases: readonly CaseResult[];
}

/** Compares what the cases give now with their approved files. */
export async function check(scope: Scope, pool: Pool, since?: string): Promise<CheckResult> {
  const all = filesToOpen(scope);
  const files = since === undefined ? all : await recent().suitesConcernedSince(since, all, scope);
  const checked = await pool.map(files, (file, runner) => checkFile(scope, file, runner));
  const hinter = lazy(() => hints().hinterFor(scope));
  const hinted = checked.map(({ suite, cases }) => ({
    suite,
    cases: cases.map((each) => (each.crash && isPinnedSuite(suite.file) ? hinter()(each, suite.file) : each)),
  }));
  const isPart = files.length < all.length;
  return {
    ...resultOf(scope, hinted, isPart),
    unconcerned: since === undefined ? undefined : all.length - files.length,
  };
}

export async function checkFile(scope: Scope, file: SuiteFile, runner: Runner): Promise<CheckedSuite> {
  const suite = await openSuite(scope, file, runner);
  const inTurn = pLimit(suite.kind === "suite" ? suite.concurrency : 1);
  return { suite, cases: await Promise.all(checksOf(suite, scope).map(({ run }) => inTurn(run))) };
}

/** Where `checked` is only a part of what the filters mean, their matches may lie in the rest. */
export function resultOf(scope: Scope, checked: readonly CheckedSuite[], isPart = false): CheckResult {
  const { project, selection } = scope;
  const suites = checked.map(({ suite }) => suite);
  if (!isPart) requireMatches(suites, selection);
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
