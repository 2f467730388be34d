import fs from "node:fs";
import inspector from "node:inspector";
import path from "node:path";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import { relativeName } from "../core/paths";
import { scanProject, type CasesFile, type Project } from "../suites/project";
import { suiteOf } from "../suites/suite";
import type { TextTestConfig } from "../suites/texttest/layout";
import { judgeBrokenFile, judgeCase, judgeLeftovers } from "../workflows/judge-suite";
import { requireCases, textTests } from "../workflows/open-suites";
import { requireSame } from "./failure";
import { openUnderJest } from "./open-under-jest";

const { test } = require("@jest/globals") as typeof import("@jest/globals");

// Each input has a time limit of its own, so Jest's limit for the whole test is lifted.
const NO_JEST_TIMEOUT = 2 ** 31 - 1;

/** Declares a Jest test for each case under a folder. */
export function testCases(folder: string): void {
  const project = scanProject(process.cwd(), fs.realpathSync(path.resolve(folder)));
  requireCases(project, folder);
  for (const file of project.casesFiles) testCasesFile(project, file);
  for (const config of project.textTests) testTextTests(project, config);
}

function testTextTests(project: Project, config: TextTestConfig): void {
  const { openSuite, checkTest, judgeBrokenSuite } = textTests();
  const suite = openSuite(project.root, config);
  if (suite.kind === "crashed") {
    test(relativeName(project.root, config.path), () =>
      requireSame(judgeBrokenSuite(project, config, suite)),
    );
    return;
  }
  for (const each of suite.tests) {
    test(
      each.id,
      async () => requireSame(await checkTest(each, project.root, { timeoutMs: DEFAULT_TIMEOUT_MS })),
      NO_JEST_TIMEOUT,
    );
    for (const orphan of judgeLeftovers(each.leftovers)) test(orphan.id, () => requireSame(orphan));
  }
}

function testCasesFile(project: Project, file: CasesFile): void {
  const { cases, opened } = openUnderJest(file.path);
  const suite = suiteOf(project, file, opened);
  if (suite.kind === "crashed") {
    test(file.id, () => requireSame(judgeBrokenFile(project, file, suite)));
    return;
  }
  // Whoever is stopped at a breakpoint has not hung.
  const timeoutMs = inspector.url() === undefined ? DEFAULT_TIMEOUT_MS : Infinity;
  for (const current of suite.cases) {
    const checkCase = async (): Promise<void> =>
      requireSame(judgeCase(suite, current, await cases.runCase(current, timeoutMs)));
    test(current.id, checkCase, NO_JEST_TIMEOUT);
  }
  for (const orphan of judgeLeftovers(suite.leftovers)) test(orphan.id, () => requireSame(orphan));
}
