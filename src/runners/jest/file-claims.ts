import type { MatcherContext } from "expect";
import { collisionKey } from "../../store/names";

/** What Jest's runner keeps about a test. */
interface TestEntry {
  readonly invocations?: number;
}

interface RunningTest {
  readonly file: string;
  readonly title: string;
  /** Tells tests with one title apart. */
  readonly identity: object;
  /** Goes up when the test is retried. */
  readonly attempt: number;
}

// Kept on the test file's own global, since `jest.resetModules` would empty a module's variable.
const CLAIMS = Symbol.for("golden-assay.claims");
const claims = ((globalThis as { [CLAIMS]?: Map<string, RunningTest> })[CLAIMS] ??= new Map<
  string,
  RunningTest
>());

export function runningTest(context: MatcherContext): RunningTest {
  const concurrentTitle = context.currentConcurrentTestName?.();
  const title = concurrentTitle ?? context.currentTestName;
  if (title === undefined || context.testPath === undefined) {
    throw new Error("toMatchApproved must be called inside a test");
  }
  const entry: TestEntry = context.currentTestIdentity?.() ?? currentEntry() ?? {};
  return { file: context.testPath, title, identity: entry, attempt: entry.invocations ?? 1 };
}

/** False if another match has the file already. A retried test gets its own files back. */
export function claimFile(base: string, test: RunningTest): boolean {
  const holder = claims.get(collisionKey(base));
  if (holder !== undefined && !(holder.identity === test.identity && holder.attempt < test.attempt))
    return false;
  claims.set(collisionKey(base), test);
  return true;
}

/** Before `currentTestIdentity`, the running test is only in the runner's own state. */
function currentEntry(): TestEntry | undefined {
  const key = Object.getOwnPropertySymbols(globalThis).find(
    (symbol) => symbol.description === "JEST_STATE_SYMBOL",
  );
  const state = key && (Reflect.get(globalThis, key) as { currentlyRunningTest?: TestEntry | null });
  return state?.currentlyRunningTest ?? undefined;
}
