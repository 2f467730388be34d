import type { CheckResult } from "./check";

/** Something that `strength` had to leave out. */
export interface Unmeasured {
  readonly file: string;
  readonly reason: "not searchable" | "not parsed";
}

export type RefusalReason =
  | { readonly kind: "nothing to compare" }
  | { readonly kind: "not two files"; readonly file: string }
  | { readonly kind: "no such module"; readonly file: string; readonly side: "before" | "after" }
  | { readonly kind: "no line matches"; readonly pattern: RegExp }
  | { readonly kind: "not green"; readonly check: CheckResult }
  | { readonly kind: "unstable"; readonly id: string }
  | { readonly kind: "no reason"; readonly file: string; readonly line: number }
  | { readonly kind: "not loaded"; readonly path: string }
  | { readonly kind: "nothing to mutate"; readonly notMeasured: readonly Unmeasured[] };

/** A workflow cannot give a result. The report finds the words, and the command exits 2. */
export class Refusal extends Error {
  constructor(readonly reason: RefusalReason) {
    super(reason.kind);
  }
}
