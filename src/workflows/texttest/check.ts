import path from "node:path";
import type { Crash } from "../../core/outcome";
import { crashedCase, type CaseResult } from "../../core/verdict";
import type { Pool } from "../../run/pool";
import { discard } from "../../store/files";
import { isInside, relativeName } from "../../core/paths";
import type { Filters } from "../../suites/filters";
import type { Project } from "../../suites/project";
import type { TextTestConfig } from "../../suites/texttest/layout";
import type { Checked } from "../check";
import { judgeLeftovers } from "../judge-suite";
import { checkTest } from "./judge-test";
import { openSuite, type OpenTest } from "./open-suite";

const SCRIPT = /\.[cm]?[jt]sx?$/;

export async function checkTextTests(
  project: Project,
  pool: Pool,
  filters: Filters,
  forPage?: boolean,
): Promise<Checked[]> {
  const limits = { timeoutMs: pool.runners[0].timeoutMs, signal: pool.signal };
  const checked: Checked[] = [];
  for (const config of project.textTests.filter((each) => filters.mayMatchUnder(path.dirname(each.path)))) {
    const suite = openSuite(project.root, config, filters);
    if (suite.kind === "crashed") {
      checked.push({
        file: config.path,
        cases: [judgeBrokenSuite(project, config, suite)],
        dependsOn: () => true,
      });
      continue;
    }
    const judged = await pool.map(suite.tests, (test) => checkTest(test, project.root, limits, forPage));
    const orphans = filters.isEmpty ? judgeLeftovers(suite.tests.flatMap(({ leftovers }) => leftovers)) : [];
    checked.push({
      file: config.path,
      cases: [...judged, ...orphans],
      dependsOn: dependenciesOf(config, suite.tests),
    });
  }
  return checked;
}

/** What the suite gave before it broke is stale, and must not be approved. */
export function judgeBrokenSuite(
  { root, stored }: Project,
  config: TextTestConfig,
  crash: Crash,
): CaseResult {
  for (const { result, received } of stored.get(undefined) ?? []) {
    if (result !== undefined && isWithin(config, received) && received.endsWith(`.${config.app}`))
      discard(received);
  }
  return crashedCase(relativeName(root, config.path), crash);
}

/** A program's sources cannot be known. Following every file would follow what it writes, too. */
function dependenciesOf(config: TextTestConfig, tests: readonly OpenTest[]): (file: string) => boolean {
  const named = new Set(
    tests.flatMap(({ invocation }) => invocation.command).map((word) => path.normalize(word)),
  );
  const programs = tests.map(
    ({ invocation: { command, options } }) => command[command.length - options.length - 1] ?? "",
  );
  const endings = new Set(programs.map((program) => path.extname(program)).filter(Boolean));
  const isScript = programs.some((program) => SCRIPT.test(program));
  return (file) =>
    isWithin(config, file) ||
    named.has(file) ||
    endings.has(path.extname(file)) ||
    (isScript && SCRIPT.test(file));
}

function isWithin(config: TextTestConfig, file: string): boolean {
  return isInside(file, path.dirname(config.path));
}
