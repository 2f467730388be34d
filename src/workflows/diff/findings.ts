import type { Both, SideName } from "../../core/both";
import type { CodeSpot } from "../../core/code/tokens";
import { groupBy } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import type { Crash, Outcome } from "../../core/outputs";
import type { Settings } from "../../core/plan";
import type { Hidden } from "../../search/policies/overlooked";
import type { ExportChange } from "../../search/surface";
import type { Block, SourceLine } from "../../search/targets";
import { GRADES, type Grade } from "./grades";
import type { Counts } from "./tally";

export interface Difference extends Both<Outcome> {
  /** The case whose input this is, or else its cases file or module. */
  readonly id: string;
  readonly input: JsonInput;
  /** The default is `caller`. */
  readonly grade?: Grade;
  /** It is an export that is gone or takes other parameters, and no script was run for it. */
  readonly isOfExport?: boolean;
  /** The changed code that accounts for it best, and all the changed lines that it ran. */
  readonly cause?: CodeSpot;
  readonly lines?: readonly SourceLine[];
  /** Most inputs that ran its cause have differed. */
  readonly isUsual?: boolean;
  readonly blocks?: readonly Block[];
  readonly isOutsideTypes?: boolean;
  /** It shows only under this seed of `Math.random`. */
  readonly randomSeed?: number;
  /** Where its input would be kept, unless it is a case's already. No case can call a function by itself. */
  readonly home?: "examples" | "scripts" | "pin" | "test" | "nowhere";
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

export type TestObstacle = "mocks" | "changed" | "partly changed" | "too many";

/** What a reader must know to judge how much a comparison proves. */
export type Caveat = { readonly id: string } & (
  | {
      readonly kind:
        | "borrowed cases file"
        | "cases from the working tree"
        | "derived inputs"
        | "too many hangs"
        | "more differences"
        | "no time"
        | "not traced"
        | "rehearsed"
        | "out of time";
    }
  | ({ readonly kind: "edge" } & Pick<Settings, "edge" | "databases">)
  | { readonly kind: "moved cases file"; readonly from: string }
  | { readonly kind: "shared path" | "stand-in"; readonly file: string }
  | { readonly kind: "variables" | "lifted"; readonly names: readonly string[] }
  | { readonly kind: "counts"; readonly counts: Counts }
  | { readonly kind: "not driven" | "not rehearsed"; readonly reason: string }
  | { readonly kind: "tests left out"; readonly obstacle: TestObstacle; readonly files: readonly string[] }
  | { readonly kind: "tests not loaded"; readonly reason: string; readonly files: readonly string[] }
  | { readonly kind: "one-sided module"; readonly side: SideName }
);

export interface Findings {
  /** These two count repeats. */
  readonly inputsTried: number;
  readonly inputsDiffering: number;
  readonly inputsDistinct: number;
  readonly distinctDiffering: number;
  readonly differences: readonly Difference[];
  readonly unstable: readonly Instability[];
  readonly problems: readonly Problem[];
  readonly caveats: readonly Caveat[];
  readonly overlooked: readonly Hidden[];
  /** Cases by id: those whose output differs, and those that only one side has. */
  readonly changed: readonly string[];
  readonly added: readonly string[];
  readonly removed: readonly string[];
  /** What could not be called alike on both sides. */
  readonly exports: readonly (ExportChange & { readonly id: string })[];
  /** The changed code that ran, and the project's files that were loaded on either side. */
  readonly spots: readonly CodeSpot[];
  readonly loaded: readonly string[];
  /** All of the new code that ran, changed or not. */
  readonly blocks: readonly Block[];
  readonly hasCalledCode: boolean;
}

type Count = "inputsTried" | "inputsDiffering" | "inputsDistinct" | "distinctDiffering";

export function merged(parts: readonly Partial<Findings>[]): Findings {
  const sum = (count: Count): number => parts.reduce((total, part) => total + (part[count] ?? 0), 0);
  return {
    inputsTried: sum("inputsTried"),
    inputsDiffering: sum("inputsDiffering"),
    inputsDistinct: sum("inputsDistinct"),
    distinctDiffering: sum("distinctDiffering"),
    differences: oneForEachCause(parts.flatMap((part) => part.differences ?? [])),
    unstable: parts.flatMap((part) => part.unstable ?? []),
    problems: parts.flatMap((part) => part.problems ?? []),
    caveats: parts.flatMap((part) => part.caveats ?? []),
    overlooked: oneForEachRule(parts.flatMap((part) => part.overlooked ?? [])),
    changed: parts.flatMap((part) => part.changed ?? []),
    added: parts.flatMap((part) => part.added ?? []),
    removed: parts.flatMap((part) => part.removed ?? []),
    exports: parts.flatMap((part) => part.exports ?? []),
    spots: parts.flatMap((part) => part.spots ?? []),
    loaded: parts.flatMap((part) => part.loaded ?? []),
    blocks: parts.flatMap((part) => part.blocks ?? []),
    hasCalledCode: parts.some((part) => part.hasCalledCode),
  };
}

export function gradeOf({ grade = "caller" }: Difference): Grade {
  return grade;
}

/** A script that reads a constant shows less than one that uses it. */
export function onlyReads({ home, input }: Difference): boolean {
  return home === "pin" && !input.includes("(");
}

export function hasCallerDifference({ differences = [] }: Partial<Findings>): boolean {
  return differences.some((each) => gradeOf(each) === "caller");
}

function oneForEachRule(overlooked: readonly Hidden[]): Hidden[] {
  return Array.from(groupBy(overlooked, ({ id, rule }) => `${rule} ${id}`).values(), (same) => ({
    ...(same[0] as Hidden),
    what: [...new Set(same.flatMap(({ what }) => what))],
  }));
}

/** Several cases files or modules may lead to one change. */
function oneForEachCause(differences: readonly Difference[]): Difference[] {
  const seen = new Set<unknown>();
  return differences
    .toSorted(
      (a, b) =>
        GRADES.indexOf(gradeOf(a)) - GRADES.indexOf(gradeOf(b)) ||
        Number(onlyReads(a)) - Number(onlyReads(b)),
    )
    .filter((each) => {
      // A class's lost method is met in each module that takes an instance.
      const key =
        each.isOfExport && each.grade === "internal" && each.input.includes("#") ? each.input : each.cause;
      return key === undefined || seen.size < seen.add(key).size;
    });
}
