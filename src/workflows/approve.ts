import fs from "node:fs";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import { crashedCase, type CaseResult } from "../core/verdict";
import { withPool } from "../run/pool";
import { relativeName } from "../core/paths";
import { promote } from "../store/promote";
import { Filters } from "../suites/filters";
import type { FoundFile, Project } from "../suites/project";
import { approveLines, type Remainder } from "./approve-lines";
import { forEachSuite, textTests } from "./open-suites";
import { pendingIn } from "./pending";

interface ApproveOptions {
  readonly filters: readonly string[];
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
export async function approve(project: Project, options: ApproveOptions): Promise<ApproveResult> {
  const filters = new Filters(project, options.filters);
  const pending = pendingIn(project, filters);
  filters.requireAllMatched();
  const { leftovers, broken } = options.prune
    ? await findLeftovers(project, filters)
    : { leftovers: [], broken: [] };

  const isAskedFor = options.all || options.only !== undefined || !filters.isEmpty;
  const gone = new Set(leftovers.map(({ received }) => received));
  const chosen = isAskedFor ? pending.filter(({ received }) => !gone.has(received)) : [];
  const taken = options.only ? approveLines(chosen, options.only) : approveWhole(chosen);
  for (const file of leftovers) fs.rmSync(file[file.role], { force: true });
  return {
    root: project.root,
    ...taken,
    pruned: leftovers.filter(({ role }) => role === "approved"),
    broken,
  };
}

function approveWhole(files: readonly FoundFile[]): Pick<ApproveResult, "approved" | "left"> {
  for (const file of files) promote(file);
  return { approved: files, left: [] };
}

async function findLeftovers(
  project: Project,
  filters: Filters,
): Promise<{ leftovers: FoundFile[]; broken: CaseResult[] }> {
  const { results, broken } = await withPool(project, DEFAULT_TIMEOUT_MS, (pool) =>
    forEachSuite(project, filters, pool, (suite) => suite.leftovers),
  );
  const tests = project.textTests.length > 0 ? textTests().wantedTests(project, filters) : [];
  return {
    leftovers: [...results.flat(), ...tests.flatMap((test) => test.leftovers)],
    broken: broken.map(({ file, crash }) => crashedCase(relativeName(project.root, file.path), crash)),
  };
}
