// What Jest's runner knows about the tests of this file.
import type { MatcherContext } from "expect";
import type { RunningTest } from "../matches";

/** A test, or a group of them. */
interface Entry {
  readonly invocations?: number;
  readonly concurrent?: boolean;
  readonly status?: string;
  readonly errors?: readonly unknown[];
  readonly children?: readonly Entry[];
}

interface RunnerState {
  readonly currentlyRunningTest?: Entry | null;
  readonly rootDescribeBlock: Entry;
  readonly hasStarted: boolean;
  readonly testNamePattern?: RegExp | null;
  readonly unhandledErrors: readonly unknown[];
}

export function runningTest(context: MatcherContext): RunningTest & { readonly isConcurrent: boolean } {
  const title = context.currentConcurrentTestName?.() ?? context.currentTestName;
  if (title === undefined) throw new Error("toMatchApproved must be called inside a test");
  // Before `currentTestIdentity`, the running test is only in the runner's own state.
  const entry: Entry = context.currentTestIdentity?.() ?? runnerState()?.currentlyRunningTest ?? {};
  const isConcurrent = entry.concurrent === true || title !== context.currentTestName;
  return { title, identity: entry, attempt: entry.invocations ?? 1, isConcurrent };
}

export function mayAddHooks(): boolean {
  return runnerState()?.hasStarted === false;
}

export function hasEveryTestPassed(): boolean {
  const hasPassed = ({ children, status, errors = [] }: Entry): boolean =>
    children?.every(hasPassed) ?? (status === "todo" || (status === "done" && errors.length === 0));
  const state = runnerState();
  return (
    state !== undefined &&
    !state.testNamePattern &&
    state.unhandledErrors.length === 0 &&
    hasPassed(state.rootDescribeBlock)
  );
}

function runnerState(): RunnerState | undefined {
  const key = Object.getOwnPropertySymbols(globalThis).find(
    (symbol) => symbol.description === "JEST_STATE_SYMBOL",
  );
  return key && (Reflect.get(globalThis, key) as RunnerState);
}
