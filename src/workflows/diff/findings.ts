import type { Both, SideName } from "../../core/both";
import type { JsonInput } from "../../core/json-input";
import type { Crash, Outcome } from "../../core/outputs";
import type { Counts } from "./tally";

export interface Difference extends Both<Outcome> {
  /** The case whose input this is, or else its cases file. */
  readonly id: string;
  readonly input: JsonInput;
}

/** Here `before` and `after` are two runs on one side. Without a side, the instability did not show again. */
export interface Instability extends Difference {
  readonly side?: SideName;
}

/** Something that kept a comparison from being made. Without a side, it concerns both. */
export interface Problem {
  readonly id: string;
  readonly side?: SideName;
  readonly crash: Crash;
}

/** What a reader must know to judge how much a comparison proves. */
export type Caveat = { readonly id: string } & (
  | {
      readonly kind: "borrowed cases file" | "derived inputs" | "too many hangs" | "more differences";
    }
  | { readonly kind: "moved cases file"; readonly from: string }
  | { readonly kind: "shared path"; readonly file: string }
  | { readonly kind: "counts"; readonly counts: Counts }
);

export interface Findings {
  readonly inputsTried: number;
  readonly inputsDiffering: number;
  readonly differences: readonly Difference[];
  readonly unstable: readonly Instability[];
  readonly problems: readonly Problem[];
  readonly caveats: readonly Caveat[];
  /** Cases by id: those whose output differs, and those that only one side has. */
  readonly changed: readonly string[];
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

export function merged(parts: readonly Partial<Findings>[]): Findings {
  const sum = (count: "inputsTried" | "inputsDiffering"): number =>
    parts.reduce((total, part) => total + (part[count] ?? 0), 0);
  return {
    inputsTried: sum("inputsTried"),
    inputsDiffering: sum("inputsDiffering"),
    differences: parts.flatMap((part) => part.differences ?? []),
    unstable: parts.flatMap((part) => part.unstable ?? []),
    problems: parts.flatMap((part) => part.problems ?? []),
    caveats: parts.flatMap((part) => part.caveats ?? []),
    changed: parts.flatMap((part) => part.changed ?? []),
    added: parts.flatMap((part) => part.added ?? []),
    removed: parts.flatMap((part) => part.removed ?? []),
  };
}
