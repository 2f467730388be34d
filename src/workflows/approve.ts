import fs from "node:fs";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import type { CaseResult } from "../core/verdict";
import { withPool } from "../run/process/pool";
import { promote } from "../store/promote";
import type { FoundFile } from "../suites/found-files";
import { openSuite, relevantAmong } from "../suites/open";
import type { Scope } from "../suites/scope";
import { maySelectIn } from "../suites/selection";
import type { BrokenSuite, Suite } from "../suites/suite";
import { approveLines, type Remainder } from "./approve-lines";
import { brokenCase } from "./check-case";
import { pendingIn } from "./pending";

interface ApproveOptions {
  readonly all: boolean;
  readonly prune: boolean;
  /** Take only the changed lines that match. */
  readonly only?: RegExp;
}

export interface ApproveResult {
  readonly root: string;
  readonly approved: readonly FoundFile[];
  readonly left: readonly Remainder[];
  readonly pruned: readonly FoundFile[];
  /** Cases files that did not load, so that nothing of theirs was pruned. */
  readonly broken: readonly CaseResult[];
}

/** Promotes received files, and with `prune` deletes orphans. No case is run. */
export async function approve(scope: Scope, options: ApproveOptions): Promise<ApproveResult> {
  const { root } = scope.project;
  const pending = pendingIn(scope);
  const suites = options.prune ? await openAll(scope) : [];
  const leftovers = suites.flatMap((suite) => (suite.kind === "suite" ? suite.leftovers : []));
  const broken = suites.flatMap((suite) => (suite.kind === "broken" ? brokenCase(suite, root) : []));

  const isAskedFor = options.all || options.only !== undefined || scope.selection.filters.length > 0;
  const gone = new Set(leftovers.map(({ received }) => received));
  const chosen = isAskedFor ? pending.filter(({ received }) => !gone.has(received)) : [];
  const taken = options.only ? approveLines(chosen, options.only) : approveWhole(chosen);
  for (const file of leftovers) fs.rmSync(file[file.role], { force: true });
  return { root, ...taken, pruned: leftovers.filter(({ role }) => role === "approved"), broken };
}

function approveWhole(files: readonly FoundFile[]): Pick<ApproveResult, "approved" | "left"> {
  for (const file of files) promote(file);
  return { approved: files, left: [] };
}

async function openAll(scope: Scope): Promise<(Suite | BrokenSuite)[]> {
  const files = scope.project.suiteFiles.filter((file) => maySelectIn(file, scope.selection));
  const suites = await withPool(DEFAULT_TIMEOUT_MS, (pool) =>
    pool.map(files, (file, runner) => openSuite(scope, file, runner)),
  );
  return relevantAmong(suites, scope.selection);
}
