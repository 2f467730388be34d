// The tests of a test-first exercise: those that we supply, and those that the learner adds.
import path from "node:path";
import { digestOf } from "../../core/compare";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import { decodeApproved, withUnixLineEnds } from "../../core/saved-text";
import { withPool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import { openTree } from "../../run/versions/open-tree";
import { readIfPresent, writeAtomically } from "../../store/files";
import { openSuite } from "../../suites/open";
import type { SuiteFile } from "../../suites/found-files";
import { isCasesFile } from "../../suites/project";
import { scopeOf, type Scope } from "../../suites/scope";
import { runCase } from "../check-case";
import { startOfStep } from "./history";
import { suppliedFiles, type Progress } from "./progress";
import { addFiles } from "./scaffold";

/** Supplied files that are gone, and supplied answers that differ. A cases file may have gained examples. */
export function alteredTests(progress: Progress): string[] {
  return Object.entries(suppliedFiles(progress)).flatMap(([name, text]) => {
    const bytes = readIfPresent(path.join(progress.root, name));
    const isIntact = bytes && (isCasesFile(name) || withUnixLineEnds(decodeApproved(bytes, text)) === text);
    return isIntact ? [] : name;
  });
}

export function restoreTests(progress: Progress): string[] {
  const [supplied, altered] = [suppliedFiles(progress), alteredTests(progress)];
  addFiles(progress.root, supplied);
  for (const name of altered) writeAtomically(path.join(progress.root, name), supplied[name] ?? "");
  return altered;
}

/** Whether a case that is new in this step, and is not ours, gives something else on the step's starting code. */
export async function hasOwnFailingTest(progress: Progress): Promise<boolean> {
  const { root } = progress;
  const supplied = new Set(Object.keys(suppliedFiles(progress)).map((name) => path.join(root, name)));
  const start = await openTree(root, await startOfStep(root));
  const [then, now] = [scopeOf(start), scopeOf({ root })];

  async function holdsOne(file: SuiteFile, runner: Runner): Promise<boolean> {
    const suite = await openSuite(now, file, runner);
    if (suite.kind === "broken") return false;
    const old = await suite.counterpartIn(then.version, fileIn(then, file));
    // Its cases file imports what the starting code lacks.
    if (old.kind === "crashed") return true;
    for (const each of suite.cases) {
      if (
        old.cases.some(({ id }) => id === each.id) ||
        each.masters.some(({ approved }) => supplied.has(approved))
      )
        continue;
      const [before, after] = [
        await runCase(old.suite, then.version, each),
        await runCase(suite, now.version, each),
      ];
      if (digestOf(before) !== digestOf(after)) return true;
    }
    return false;
  }

  const answers = await withPool(DEFAULT_TIMEOUT_MS, (pool) =>
    pool.map(now.project.suiteFiles, holdsOne),
  ).finally(start.close);
  return answers.includes(true);
}

function fileIn({ project }: Scope, { id }: SuiteFile): SuiteFile | undefined {
  return project.suiteFiles.find((file) => file.id === id);
}
