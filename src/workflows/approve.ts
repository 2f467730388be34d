import fs from "node:fs";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import type { CaseResult } from "../core/verdict";
import { withPool } from "../run/process/pool";
import { promote } from "../store/promote";
import { hasUnusedMark, setUnusedMark } from "../store/marks";
import type { FoundFile } from "../suites/found-files";
import { newestCodeIn, type DatedFile } from "../suites/newest-code";
import { openSuite, relevantAmong } from "../suites/open";
import type { Scope } from "../suites/scope";
import { isSelected, maySelectIn } from "../suites/selection";
import type { BrokenSuite, Suite } from "../suites/suite";
import { approveLines, type Remainder } from "./approve-lines";
import { brokenCase } from "./check-case";
import { pendingIn } from "./pending";
import { upgradesIn, type Upgrades } from "./upgrade";

interface ApproveOptions {
  readonly all: boolean;
  readonly prune: boolean;
  /** Take only what differs because of this release's rules. */
  readonly upgrade: boolean;
  /** Take only the changed lines that match. */
  readonly only?: RegExp;
}

export interface ApproveResult {
  readonly root: string;
  readonly approved: readonly FoundFile[];
  readonly left: readonly Remainder[];
  /** Real changes, which `upgrade` left pending. */
  readonly notUpgrades: readonly FoundFile[];
  readonly scripts: Upgrades["scripts"];
  /** Received files that were taken though some code is newer. */
  readonly outdated?: { readonly files: readonly FoundFile[]; readonly code: DatedFile };
  readonly pruned: readonly FoundFile[];
  /** Orphans that may belong to a file that was renamed. */
  readonly spared: readonly FoundFile[];
  /** Cases files that did not load, so that nothing of theirs was pruned. */
  readonly broken: readonly CaseResult[];
}

/** Promotes received files, and with `prune` deletes orphans. Only `upgrade` runs any case. */
export async function approve(scope: Scope, options: ApproveOptions): Promise<ApproveResult> {
  const { root } = scope.project;
  const { pending, notUpgrades, scripts } = options.upgrade
    ? await upgradesIn(scope)
    : { pending: pendingIn(scope), notUpgrades: [], scripts: [] };
  const suites = options.prune ? await openAll(scope) : [];
  const broken = suites.flatMap((suite) => (suite.kind === "broken" ? brokenCase(suite, root) : []));
  const isNamed = ({ base }: FoundFile): boolean =>
    scope.selection.filters.some(({ target }) => target === base);
  const unused = options.prune ? unusedByTests(scope) : [];
  const leftovers = [
    ...suites.flatMap((suite) => (suite.kind === "suite" ? suite.leftovers : [])),
    ...unused,
  ];
  const doomed = leftovers.filter((file) => !file.mayBeAnothers || isNamed(file));

  const isAskedFor =
    options.all || options.upgrade || options.only !== undefined || scope.selection.filters.length > 0;
  const gone = new Set(leftovers.map(({ received }) => received));
  const chosen = isAskedFor ? pending.filter(({ received }) => !gone.has(received)) : [];
  const outdated = outdatedAmong(chosen, root);
  const taken = options.only ? approveLines(chosen, options.only) : approveWhole(chosen);
  for (const file of doomed) fs.rmSync(file[file.role], { force: true });
  for (const file of unused) setUnusedMark(file, "", false);
  const masters = leftovers.filter(({ role }) => role === "approved");
  const [pruned, spared] = [
    masters.filter((file) => doomed.includes(file)),
    masters.filter((file) => !doomed.includes(file)),
  ];
  return { root, ...taken, notUpgrades, scripts, outdated, pruned, spared, broken };
}

/** The approved files that the last whole run of their test file did not use. */
function unusedByTests({ project, selection }: Scope): FoundFile[] {
  return [...project.stored].flatMap(([stem, files]) => {
    const [testFile = ""] = project.stems.get(stem ?? "") ?? [];
    return files.filter(
      (file) => file.role === "approved" && isSelected(file, selection) && hasUnusedMark(file, testFile),
    );
  });
}

function approveWhole(files: readonly FoundFile[]): Pick<ApproveResult, "approved" | "left"> {
  for (const file of files) promote(file);
  return { approved: files, left: [] };
}

function outdatedAmong(files: readonly FoundFile[], root: string): ApproveResult["outdated"] {
  const code = files.length > 0 ? newestCodeIn(root) : undefined;
  const older = files.filter(
    ({ received }) =>
      code && (fs.statSync(received, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < code.savedMs,
  );
  return code && older.length > 0 ? { files: older, code } : undefined;
}

async function openAll(scope: Scope): Promise<(Suite | BrokenSuite)[]> {
  const files = scope.project.suiteFiles.filter((file) => maySelectIn(file, scope.selection));
  const suites = await withPool(DEFAULT_TIMEOUT_MS, (pool) =>
    pool.map(files, (file, runner) => openSuite(scope, file, runner)),
  );
  return relevantAmong(suites, scope.selection);
}
