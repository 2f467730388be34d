import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { crash, type Crash } from "../../core/outcome";
import { matchesWildcard } from "../../core/texttest/config";
import { Sieve } from "../../core/texttest/sieve";
import type { Filters } from "../../suites/filters";
import type { FoundFile, Project } from "../../suites/project";
import { atHome, invocationOf, type Invocation } from "../../suites/texttest/invocation";
import { resultMaster, type TextTestConfig } from "../../suites/texttest/layout";
import { listTests, type TextTest } from "../../suites/texttest/list-tests";
import { isFile } from "../../store/files";
import { collationsIn, isDefinition } from "./collate";

export interface OpenTest extends TextTest {
  readonly invocation: Invocation;
  /** The results that have an expected file, and that the config can give. */
  readonly expected: readonly string[];
  /** Expected files that it cannot give. */
  readonly leftovers: readonly FoundFile[];
}

interface TextTestSuite {
  readonly kind: "suite";
  readonly tests: readonly OpenTest[];
}

/** Reads all that the wanted tests depend on, so that a mistake in it stops them before any runs. */
export function openSuite(root: string, config: TextTestConfig, filters?: Filters): TextTestSuite | Crash {
  try {
    const wanted = listTests(root, config).filter((test) => filters?.select(test) ?? true);
    return { kind: "suite", tests: wanted.map((test) => openTest(root, test)) };
  } catch (error) {
    if (error instanceof UserError) return crash(error.message);
    throw error;
  }
}

function openTest(root: string, test: TextTest): OpenTest {
  const { folder, app, id, base } = test;
  const whereabouts = { sandbox: "$TEXTTEST_SANDBOX", testPath: "" };
  const invocation = invocationOf(test, atHome(root), whereabouts.sandbox);
  const sieve = new Sieve(invocation.config, whereabouts);
  const possible = [
    ...Object.values(invocation.streams),
    "exitcode",
    ...collationsIn(invocation.config).map(({ key }) => key),
  ];
  const isPossible = (stem: string): boolean => possible.some((pattern) => matchesWildcard(stem, pattern));
  const isResult = (file: string): boolean =>
    isFile(file) &&
    !invocation.command.includes(file) &&
    invocation.data.every(({ source }) => source !== file);
  const stems = fs
    .readdirSync(folder)
    .filter((name) => name.slice(name.indexOf(".")) === `.${app}` && isResult(path.join(folder, name)))
    .map((name) => path.parse(name).name)
    .filter((stem) => !isDefinition(stem) && !sieve.lists("discard_file", stem));
  const leftovers = stems
    .filter((stem) => !isPossible(stem))
    .map((result): FoundFile => ({
      role: "approved",
      id,
      base,
      result,
      ...resultMaster(folder, result, app),
    }));
  return { ...test, invocation, expected: stems.filter(isPossible), leftovers };
}

/** The tests that the filters select, in the suites that can be read. */
export function wantedTests({ root, textTests }: Project, filters: Filters): OpenTest[] {
  return textTests
    .map((config) => openSuite(root, config, filters))
    .flatMap((suite) => (suite.kind === "suite" ? suite.tests : []));
}
