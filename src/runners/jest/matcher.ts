import type { MatcherContext, SyncExpectationResult } from "expect";
import { messageFor, tellOfTolerance } from "../failure";
import { awaitsApproval, Matches } from "../matches";
import { hasEveryTestPassed, mayAddHooks, runningTest } from "./running-test";

// Jest answers this import itself, so it is the running Jest whichever copies are installed.
const { afterAll, expect } = require("@jest/globals") as typeof import("@jest/globals");

// Kept on the test file's own global, since `jest.resetModules` would empty a module's variable.
const MATCHES = Symbol.for("golden-assay.matches");
const holder = globalThis as { [MATCHES]?: Matches };

export function addMatcher(): void {
  expect.extend({ toMatchApproved: matcherFor("match"), toMatchApprovedInline: matcherFor("matchInline") });
  if (holder[MATCHES] !== undefined) return;
  const matches = (holder[MATCHES] = new Matches(expect.getState().testPath ?? ""));
  if (mayAddHooks()) afterAll(() => void (hasEveryTestPassed() && matches.reportUnused()));
}

function matcherFor(
  how: "match" | "matchInline",
): (this: MatcherContext, value: unknown, first?: unknown, second?: unknown) => SyncExpectationResult {
  return function (value, first, second) {
    if (this.isNot) throw new Error("toMatchApproved cannot be used with .not");
    const test = runningTest(this);
    const result = (holder[MATCHES] as Matches)[how](test, value, first, second);
    // Jest would give a concurrent test's late failure to whichever test ends next.
    if (awaitsApproval(result) && !test.isConcurrent) this.dontThrow();
    tellOfTolerance(result);
    return { pass: result.verdict === "same", message: () => messageFor(result) };
  };
}
