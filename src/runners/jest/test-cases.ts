import { checksUnder } from "../checks-under";
import { requireSame } from "../failure";
import { openUnderJest } from "./open-under-jest";

const { test } = require("@jest/globals") as typeof import("@jest/globals");

// Each input has a time limit of its own, so Jest's limit for the whole test is lifted.
const NO_JEST_TIMEOUT = 2 ** 31 - 1;

/** Declares a Jest test for each case under a folder. */
export function testCases(folder: string): void {
  for (const { id, run } of checksUnder(folder, openUnderJest))
    test(id, async () => requireSame(await run()), NO_JEST_TIMEOUT);
}
