import { checksUnder } from "../checks-under";
import { requireSame } from "../failure";
import { JestLoader } from "./jest-loader";

const { afterAll, jest: runtime, test } = require("@jest/globals") as typeof import("@jest/globals");

// Each input has a time limit of its own, so Jest's limit for the whole test is lifted.
const NO_JEST_TIMEOUT = 2 ** 31 - 1;

/** Declares a Jest test for each case under a folder. */
export function testCases(folder: string): void {
  const restoreTimers = useRealTimers();
  try {
    const { checks, close } = checksUnder(folder, (file) => new JestLoader(file));
    for (const { id, run } of checks) {
      const check = async (): Promise<void> => {
        const restore = useRealTimers();
        requireSame(await run().finally(restore));
      };
      test(id, check, NO_JEST_TIMEOUT);
    }
    afterAll(close);
  } finally {
    restoreTimers();
  }
}

/** Cases have a clock of their own, and nobody would move Jest's. Returns the way back. */
function useRealTimers(): () => void {
  if (!("clock" in setTimeout || "_isMockFunction" in setTimeout)) return () => undefined;
  runtime.useRealTimers();
  return () => void runtime.useFakeTimers();
}
