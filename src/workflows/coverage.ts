// What the cases run of the project's code. Probes might change an output, so this is a run of its own, which judges nothing.
import { steer } from "../core/code/branches";
import { coverageOf, type Coverage } from "../core/code/coverage";
import { relativeName } from "../core/paths";
import type { Pool } from "../run/process/pool";
import { ownInputs, withoutRepeats } from "../search/inputs";
import { Overlooked, type Hidden } from "../search/policies/overlooked";
import { traceFiles, withSteering } from "../search/reach";
import { observeAll } from "../search/side";
import { openSuite } from "../suites/open";
import { isCasesOrTestFile } from "../suites/project";
import { filesToOpen, type Scope } from "../suites/scope";
import { isSearchable } from "../suites/suite";

/** Call it after a check with the same pool, which by then knows all the files that the cases load. */
export async function measureCoverage(
  scope: Scope,
  pool: Pool,
): Promise<{ files: Coverage[]; overlooked: Hidden[] }> {
  const { version, project } = scope;
  const opened = await pool.map(filesToOpen(scope), (file, runner) => openSuite(scope, file, runner));
  const suites = opened.filter((suite) => suite.kind === "suite").filter(isSearchable);
  const loaded = [...new Set(suites.flatMap((suite) => suite.filesUnderTest(version)))].filter(
    (file) => !isCasesOrTestFile(file),
  );
  const overlooked = new Overlooked();
  const steered = steer(traceFiles(overlooked.withoutPrivateFiles(loaded.sort(), version.tree)));
  const traced = withSteering(version, steered);
  const observed = await pool.map(suites, (suite, runner) =>
    observeAll({ suite: suite.using(runner), version: traced }, withoutRepeats(ownInputs(suite))),
  );
  const reached = new Set(observed.flat().flatMap((each) => each.reached));
  const files = steered.map((each) => coverageOf(relativeName(project.root, each.code.file), each, reached));
  return { files, overlooked: overlooked.listFor("lcov") };
}
