// Moves what is green under an earlier release's rules to this one's.
import type { JsonInput } from "../core/json-input";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import { areGreen, isUpgrade, type CaseResult } from "../core/verdict";
import { withPool } from "../run/process/pool";
import type { Runner } from "../run/runner";
import type { Version } from "../run/versions/version";
import { asked, askingOf, spelledOut } from "../search/asking";
import { ownInputs } from "../search/inputs";
import { traceFiles } from "../search/reach";
import { hasUpgradeMark } from "../store/marks";
import type { FoundFile, SuiteFile } from "../suites/found-files";
import { scanProject } from "../suites/project";
import type { Scope } from "../suites/scope";
import { maySelectIn } from "../suites/selection";
import { isSearchable, type Suite } from "../suites/suite";
import { checkFile } from "./check";
import { runCase, unlessNameIsMissing } from "./check-case";
import { pendingIn } from "./pending";

export interface Upgrades {
  /** Received files that differ only because of the new rules. */
  readonly pending: readonly FoundFile[];
  /** Real changes. */
  readonly notUpgrades: readonly FoundFile[];
  /** The suites whose scripts were under earlier rules. One with a `problem` still is. */
  readonly scripts: readonly { readonly id: string; readonly problem?: string }[];
}

interface Upgraded {
  readonly cases: readonly CaseResult[];
  readonly scripts?: Upgrades["scripts"][number];
}

/** Checks the cases afresh, since only a run can tell that the earlier rules would pass it. */
export async function upgradesIn(scope: Scope): Promise<Upgrades> {
  const files = scope.project.suiteFiles.filter(
    (file) => file.isSearchable && maySelectIn(file, scope.selection),
  );
  const upgraded = await withPool(DEFAULT_TIMEOUT_MS, (pool) =>
    pool.map(files, (file, runner) => upgradeFile(scope, file, runner)),
  );
  const upgrades = new Set(
    upgraded
      .flatMap(({ cases }) => cases)
      .flatMap(({ mismatches }) => mismatches.map(({ master }) => master.received)),
  );
  const project = scanProject(scope.project.root);
  const selected = pendingIn({ ...scope, project });
  // A file's scripts move together, even if a filter named only some of them.
  const pending = pendingIn({ ...scope, project, selection: { filters: [] } }).filter(
    (file) => upgrades.has(file.received) || (selected.includes(file) && hasUpgradeMark(file)),
  );
  const notUpgrades = selected.filter((file) => !pending.includes(file));
  return { pending, notUpgrades, scripts: upgraded.flatMap(({ scripts }) => scripts ?? []) };
}

async function upgradeFile(scope: Scope, file: SuiteFile, runner: Runner): Promise<Upgraded> {
  const checked = await checkFile(scope, file, runner);
  const cases = checked.cases.filter(isUpgrade);
  if (checked.suite.kind === "broken" || !checked.suite.upgrade || checked.cases.length === 0)
    return { cases };

  const { id } = file;
  const whole = { ...scope, selection: { filters: [] } };
  const { suite, cases: results } =
    scope.selection.filters.length > 0 ? await checkFile(whole, file, runner) : checked;
  if (suite.kind === "broken" || !areGreen(results.filter(({ verdict }) => verdict !== "orphaned")))
    return { cases, scripts: { id, problem: "it must pass first" } };
  for (const each of suite.cases) {
    const trial = unlessNameIsMissing(
      each,
      await runCase(suite.underRulesOf?.(undefined) ?? suite, scope.version, each),
    );
    if (trial.kind === "crashed")
      return { cases, scripts: { id, problem: `under the new rules, ${trial.reason}` } };
  }
  suite.upgrade?.(await withQuestions(suite.underRulesOf?.(undefined) ?? suite, scope.version));
  runner.on(scope.version).restart();
  return { cases: (await checkFile(whole, file, runner)).cases, scripts: { id } };
}

/** Objects are no longer dumped, so each script gains the steps that ask them. */
async function withQuestions(suite: Suite, version: Version): Promise<Map<JsonInput, JsonInput>> {
  if (!isSearchable(suite)) return new Map();
  const [side, inputs] = [{ suite, version }, ownInputs(suite)];
  const asking = askingOf(side, traceFiles(suite.filesUnderTest(version)));
  const rewritten = await spelledOut(asked(side, asking), inputs);
  return new Map(inputs.map(({ input }, at) => [input, rewritten[at]?.input ?? input]));
}
