import type { MatchOptions } from "../matches";
import { addMatcher } from "./matcher";

export { testCases } from "./test-cases";

interface ApprovalMatchers<Result> {
  /** Compares the value with its approved file. Give each match in one test its own label. */
  toMatchApproved(label?: string, options?: MatchOptions): Result;
  toMatchApproved(options: MatchOptions): Result;
  /** Compares the value with the literal that is its last argument. `assay approve` writes that. */
  toMatchApprovedInline(approved?: string): Result;
  toMatchApprovedInline(options: MatchOptions, approved?: string): Result;
}

/* eslint-disable @typescript-eslint/no-namespace, @typescript-eslint/no-empty-object-type -- Jest's types are extended by merging. */
declare global {
  namespace jest {
    interface Matchers<R> extends ApprovalMatchers<R> {}
  }
}

declare module "expect" {
  interface Matchers<R extends void | Promise<void>> extends ApprovalMatchers<R> {}
}
/* eslint-enable */

addMatcher();
