// All that a test runner needs from us, whichever it is.
import fs from "node:fs";
import inspector from "node:inspector";
import path from "node:path";
import { digestOf } from "../core/compare";
import { lazy } from "../core/lazy";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import type { Outcome } from "../core/outputs";
import { withNote, type CaseResult } from "../core/verdict";
import type { Opened } from "../run/cases/loaded-cases";
import type { Pool } from "../run/process/pool";
import type { Runner } from "../run/runner";
import { versionOf } from "../run/versions/version";
import { openSuiteNow, sourceOf } from "../suites/open";
import { scanProject } from "../suites/project";
import { filesToOpen } from "../suites/scope";
import type { Suite } from "../suites/suite";
import { checksOf, runCase, type Check } from "../workflows/check-case";
import { openInProcess, type RunnersLoader } from "./in-process";

const processes = lazy(() => ({
  ...(require("../run/process/pool") as typeof import("../run/process/pool")),
  ...(require("../run/process/open-now") as typeof import("../run/process/open-now")),
}));

/** The checks that the command would make under a folder. Without a loader, they run in its process. Call `close` after the last. */
export function checksUnder(
  folder: string,
  loaderFor?: (file: string) => RunnersLoader,
): { checks: Check[]; close: () => void } {
  const root = process.cwd();
  const project = scanProject(root, fs.realpathSync(path.resolve(folder)));
  const scope = { project, version: versionOf({ root }), selection: { filters: [] } };
  // Whoever is stopped at a breakpoint has not hung.
  const timeoutMs = inspector.url() === undefined ? DEFAULT_TIMEOUT_MS : Infinity;
  let pool: Pool | undefined;
  const commandsRunner = (): Runner =>
    (pool ??= new (processes().Pool)(DEFAULT_TIMEOUT_MS, 1)).runners[0] as Runner;

  /** A text that only the test runner gives would fail under the command once it was approved. */
  async function withSecondOpinion(suite: Suite, result: CaseResult): Promise<CaseResult> {
    const current = suite.cases.find(({ id }) => id === result.id);
    if (current === undefined || result.mismatches.length === 0) return result;
    const runOn = (runner: Runner): Promise<Outcome> => runCase(suite.using(runner), scope.version, current);
    const [here, there] = [digestOf(await runOn(suite.runner)), await runOn(commandsRunner())];
    // The command's process does not start where a test runner has compiled us from source.
    const hasAnswered = there.kind !== "crashed" || !there.hasDied;
    const isRunnersDoing =
      hasAnswered && here !== digestOf(there) && here === digestOf(await runOn(suite.runner));
    return isRunnersDoing ? withNote(result, "differs under the command") : result;
  }

  const checks = filesToOpen(scope, folder).flatMap((file): Check[] => {
    const loader = file.isSearchable ? loaderFor?.(file.path) : undefined;
    const here = loader && openInProcess(sourceOf(file), root, loader, timeoutMs, commandsRunner);
    const open = (): Opened => here?.opened ?? processes().openNow({ root }, sourceOf(file));
    const suite = openSuiteNow(scope, file, here?.runner ?? commandsRunner(), open);
    if (here === undefined) return checksOf(suite, scope);
    return checksOf(suite, scope).map(({ id, run }) => ({
      id,
      run: async () => (suite.kind === "suite" ? withSecondOpinion(suite, await run()) : run()),
    }));
  });
  return { checks, close: () => pool?.close() };
}
