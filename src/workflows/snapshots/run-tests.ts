// Runs some test files under the project's own Jest or Vitest, which may write no snapshot.
import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { parse } from "shell-quote";
import { UserError } from "../../core/errors";
import { literally } from "../../core/literally";
import { execute } from "../../run/process/execute";
import { temporaryFolder } from "../../run/process/temporary-folder";
import { projectRunner } from "../init/runner-test";

export interface TestResult {
  /** Its titles, from the outermost. */
  readonly titles: readonly string[];
  readonly hasPassed: boolean;
  readonly hasFailed: boolean;
  readonly message: string;
  /** The lines of its file that its failure names. */
  readonly lines: readonly number[];
}

/** A file that did not load has no tests, and a `problem`. */
export type Results = Map<string, { readonly tests: readonly TestResult[]; readonly problem?: string }>;

interface Report {
  readonly testResults: readonly {
    readonly name: string;
    readonly message: string;
    readonly assertionResults: readonly {
      ancestorTitles: string[];
      title: string;
      status: string;
      failureMessages: string[] | null;
    }[];
  }[];
}

const FLAGS = {
  jest: ["--ci", "--coverage=false", "--json", "--runTestsByPath"],
  vitest: ["--run", "--coverage.enabled=false", "--reporter=json"],
};
/** What a project's test script may say about its settings. */
const KEPT_FLAG = /^(?:-c|--(?:config|env|environment|testEnvironment|root|rootDir))(=.*)?$/;

export class TestRunner {
  readonly name: keyof typeof FLAGS;
  private readonly words: readonly string[];

  constructor(private readonly root: string) {
    const { name, script, folder } = projectRunner(root);
    if (name !== "jest" && name !== "vitest")
      throw new UserError("This project's test script runs neither Vitest, nor Jest 29 or later.");
    if (folder === undefined)
      throw new UserError(`${name} is not installed. Install the project's packages first.`);
    const given = parse(script).filter((word) => typeof word === "string");
    const kept = given.filter(
      (word, at) =>
        KEPT_FLAG.test(word) || (KEPT_FLAG.test(given[at - 1] ?? "") && !given[at - 1]?.includes("=")),
    );
    const program = path.join(folder, name === "jest" ? "bin/jest.js" : "vitest.mjs");
    this.name = name;
    this.words = [...(script.match(/--experimental-vm-modules/) ?? []), program, ...kept, ...FLAGS[name]];
  }

  async run(files: readonly string[]): Promise<Results> {
    const folder = temporaryFolder();
    try {
      const report = path.join(folder.path, "report.json");
      const options = { cwd: this.root, env: { ...process.env, CI: "true" } };
      const { stderr } = await execute(
        process.execPath,
        [...this.words, `--outputFile=${report}`, ...files],
        options,
      );
      if (!fs.existsSync(report))
        throw new UserError(`${this.name} could not run:\n${String(stderr).slice(0, 2000)}`);
      return resultsIn(JSON.parse(fs.readFileSync(report, "utf8")) as Report);
    } finally {
      folder.remove();
    }
  }
}

function resultsIn({ testResults }: Report): Results {
  const files = testResults.map(({ name, message, assertionResults }) => {
    const frame = new RegExp(`${literally(path.basename(name))}:(\\d+):\\d+`, "g");
    const tests = assertionResults.map(({ ancestorTitles, title, status, failureMessages }): TestResult => {
      const text = stripVTControlCharacters((failureMessages ?? []).join("\n"));
      const lines = Array.from(text.matchAll(frame), ([, line]) => Number(line));
      return {
        titles: [...ancestorTitles, title],
        hasPassed: status === "passed",
        hasFailed: status === "failed",
        message: text,
        lines,
      };
    });
    const [, cause] =
      stripVTControlCharacters(message)
        .trim()
        .match(/^(?:●.*\n\s*)?(.*)/) ?? [];
    return [
      path.resolve(name),
      { tests, problem: tests.length === 0 ? cause || "it has no tests" : undefined },
    ] as const;
  });
  return new Map(files);
}
