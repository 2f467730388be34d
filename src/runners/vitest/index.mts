// Vitest can only be imported, so this one file is an ES module.
import path from "node:path";
import { afterAll, afterEach, expect, test, vi, type RunnerTask, type RunnerTestFile } from "vitest";
import { checksUnder } from "../checks-under.js";
import { messageFor, requireSame, tellOfTolerance } from "../failure.js";
import { awaitsApproval, Matches, type MatchOptions } from "../matches.js";
import { VitestLoader } from "./vitest-loader.js";

declare module "vitest" {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any, @typescript-eslint/no-unused-vars -- It must repeat Vitest's own heading to merge with it.
  interface Matchers<T = any> {
    /** Compares the value with its approved file. Give each match in one test its own label. */
    toMatchApproved(label?: string, options?: MatchOptions): void;
    toMatchApproved(options: MatchOptions): void;
    /** Compares the value with the literal that is its last argument. `assay approve` writes that. */
    toMatchApprovedInline(approved?: string): void;
    toMatchApprovedInline(options: MatchOptions, approved?: string): void;
  }
}

/** Declares a Vitest test for each case under a folder. */
export function testCases(folder: string): void {
  const load = (file: string): Promise<unknown> => vi.resetModules().importActual(file);
  const { checks, close } = checksUnder(folder, (file) => new VitestLoader(file, load));
  for (const { id, run } of checks) {
    // Each input has a time limit and a clock of its own.
    test(id, { timeout: 0, concurrent: false }, async () => {
      const hadFakeTimers = vi.isFakeTimers();
      vi.useRealTimers();
      requireSame(await run().finally(() => hadFakeTimers && vi.useFakeTimers()));
    });
  }
  afterAll(close);
}

const matchesByFile = new WeakMap<RunnerTestFile, Matches>();
let latestFile: RunnerTestFile | undefined;

function matchesIn(file: RunnerTestFile): Matches {
  // Vitest gives forward slashes on Windows too.
  if (!matchesByFile.has(file)) matchesByFile.set(file, new Matches(path.normalize(file.filepath)));
  return matchesByFile.get(file) as Matches;
}

function titleOf({ suite, name }: RunnerTask): string {
  return suite ? `${titleOf(suite)} ${name}` : name;
}

function hasPassed(task: RunnerTask): boolean {
  if (task.mode === "todo") return true;
  return "tasks" in task
    ? task.result?.state !== "fail" && task.tasks.every(hasPassed)
    : task.result?.state === "pass";
}

function matcherFor(how: "match" | "matchInline"): Parameters<typeof expect.extend>[0][string] {
  return function (value: unknown, first?: unknown, second?: unknown) {
    const task = this.task;
    if (this.isNot) throw new Error("toMatchApproved cannot be used with .not");
    if (task === undefined) throw new Error("toMatchApproved must be called inside a test");
    const attempt = 1000 * (task.result?.repeatCount ?? 0) + (task.result?.retryCount ?? 0);
    const result = matchesIn(task.file)[how](
      { title: titleOf(task), identity: task, attempt },
      value,
      first,
      second,
    );
    if (awaitsApproval(result)) task.context.onTestFinished(() => requireSame(result));
    tellOfTolerance(result);
    return { pass: result.verdict !== "crashed", message: () => messageFor(result) };
  };
}

expect.extend({ toMatchApproved: matcherFor("match"), toMatchApprovedInline: matcherFor("matchInline") });
afterEach(({ task }) => void (latestFile = task.file));
afterAll(() => void (latestFile && hasPassed(latestFile) && matchesIn(latestFile).reportUnused()));
