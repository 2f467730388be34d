import type { TracedCode } from "../../core/code/regions";
import { UserError } from "../../core/errors";
import type { Pool } from "../../run/pool";
import type { Runner, Substitutes } from "../../run/runner";
import { isCasesOrTestFile } from "../../suites/project";
import type { Suite } from "../../suites/suite";
import { asExample } from "../search/inputs";
import { filesUnderTest, traceFiles, withProbes } from "../search/traced-code";
import { callWitnesses, distinct, Panel, type Witness } from "./witnesses";

/** The unchanged code, and how the golden masters' own inputs run through it. */
export interface Baseline {
  readonly code: readonly TracedCode[];
  readonly unreadable: readonly string[];
  readonly traced: Substitutes;
  readonly panels: readonly Panel[];
}

export async function baselineOf(suites: readonly Suite[], pool: Pool): Promise<Baseline> {
  const plain = await pool.map(suites, async (suite, runner) => ({
    suite,
    // As a check runs them, so that the two ways are known to agree.
    first: await callOwnWitnesses(runner, suite, false),
    files: await filesUnderTest(runner, suite.file.path),
  }));
  const files = [...new Set(plain.flatMap((each) => each.files))]
    .filter((file) => !isCasesOrTestFile(file) && !file.endsWith(".json"))
    .sort();
  const code = traceFiles(files);
  const traced = withProbes(code);

  const panels = await pool.map(plain, async ({ suite, first }, runner) => {
    runner.substitutes = traced;
    const [second, third] = [await callOwnWitnesses(runner, suite), await callOwnWitnesses(runner, suite)];
    requireStable(suite, [first, second, third]);
    return new Panel(suite, third);
  });
  return { code, traced, panels, unreadable: files.filter((file) => !traced.has(file)) };
}

function callOwnWitnesses(runner: Runner, suite: Suite, withoutGlobals = true): Promise<Witness[]> {
  return callWitnesses(runner, suite, distinct(suite.cases.flatMap(({ inputs }) => inputs.map(asExample))), {
    withoutGlobals,
  });
}

/** Output that varies by itself would seem to kill every mutant. */
function requireStable({ cases }: Suite, runs: readonly Witness[][]): void {
  const digests = runs.map((run) => new Map(run.map(({ drawn, digest }) => [drawn.input, digest])));
  const varies = (input: string): boolean =>
    digests.some((run) => !run.has(input) || run.get(input) !== digests[0]?.get(input));
  const unstable = cases.find(({ inputs }) => inputs.some(varies));
  if (unstable === undefined) return;
  throw new UserError(
    `${unstable.id} is unstable: its output varies from run to run, or holds a function's source. Scrub what varies, or reset it in run.`,
  );
}
