import fs from "node:fs";
import path from "node:path";
import { after, test, type TestContext } from "node:test";
import { lazy } from "../../core/lazy";
import { checksUnder } from "../checks-under";
import { requireSame } from "../failure";
import { awaitsApproval, Matches, type MatchOptions } from "../matches";

/** Declares a test for each case under a folder. The cases run in the command's own process. */
export function testCases(folder: string): void {
  const { checks, close } = checksUnder(folder);
  for (const { id, run } of checks) void test(id, async () => requireSame(await run()));
  after(close);
  // A filter may leave no test for the hook to follow.
  process.once("beforeExit", close);
}

/** Compares a value with its approved file. Give each match in one test its own label. */
export function assertApproved(
  context: TestContext,
  value: unknown,
  label?: string,
  options?: MatchOptions,
): void;
export function assertApproved(context: TestContext, value: unknown, options: MatchOptions): void;
export function assertApproved(
  context: TestContext,
  value: unknown,
  label?: unknown,
  options?: unknown,
): void {
  assertBy("match", context, value, label, options);
}

/** Compares a value with the literal that is its last argument. `assay approve` writes that. */
export function assertApprovedInline(context: TestContext, value: unknown, approved?: string): void;
export function assertApprovedInline(
  context: TestContext,
  value: unknown,
  options: MatchOptions,
  approved?: string,
): void;
export function assertApprovedInline(
  context: TestContext,
  value: unknown,
  first?: unknown,
  second?: unknown,
): void {
  assertBy("matchInline", context, value, first, second);
}

function assertBy(
  how: "match" | "matchInline",
  context: TestContext,
  value: unknown,
  first: unknown,
  second: unknown,
): void {
  if (typeof context?.fullName !== "string")
    throw new Error(
      "assertApproved takes the test's context first, as in test(title, (t) => assertApproved(t, value))",
    );
  const running = { title: context.fullName.replaceAll(" > ", " "), identity: context, attempt: 1 };
  const result = matches()[how](running, value, first, second);
  if (awaitsApproval(result)) context.after(() => requireSame(result));
  else requireSame(result);
}

/** Node gives each test file a process of its own. */
const matches = lazy(() => {
  const file = fs.realpathSync(require.resolve(path.resolve(process.argv[1] ?? "")));
  const own = new Matches(file);
  // The first shows that nothing cut the run short, and only the second knows the exit code.
  process.once("beforeExit", () => process.once("exit", () => isWholeAndGreen(file) && own.reportUnused()));
  return own;
});

/** Node does not tell which tests it left out, so any sign that it may have is enough. */
function isWholeAndGreen(file: string): boolean {
  const isFiltered = /--test-(?:only|name-pattern|skip-pattern)/.test(
    `${process.execArgv.join()} ${process.env.NODE_OPTIONS}`,
  );
  return (
    !process.exitCode && !isFiltered && !/\b(?:skip|only|todo|runOnly)\b/.test(fs.readFileSync(file, "utf8"))
  );
}
