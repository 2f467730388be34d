import path from "node:path";
import type { Both } from "../../core/both";
import { digestOf } from "../../core/compare";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import type { Outcome } from "../../core/outputs";
import type { Experiment } from "../../practice/exercise";
import { withPool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import { openUnwritten } from "../../suites/open";
import { scopeOf } from "../../suites/scope";
import { runCase } from "../check-case";

/** What its two examples gave, unless they ran and gave the same. */
export function disagreementIn(root: string, { source }: Experiment): Promise<Both<Outcome> | undefined> {
  const scope = scopeOf({ root });
  const file = { path: path.join(root, "approvals", "experiment.cases.ts"), text: source, id: "experiment" };
  return withPool(DEFAULT_TIMEOUT_MS, async ({ runners: [runner] }) => {
    const suite = await openUnwritten(scope, file, runner as Runner);
    if (suite.kind === "crashed") return { before: suite, after: suite };
    const outcomes: Outcome[] = [];
    for (const each of suite.cases) outcomes.push(await runCase(suite, scope.version, each));
    const [before, after] = outcomes as [Outcome, Outcome];
    const hasRun = before.kind === "ran" && before.status === "succeeded";
    return hasRun && digestOf(before) === digestOf(after) ? undefined : { before, after };
  });
}
