import { SIDE_NAMES, type Both } from "../../core/both";
import type { TracedCode } from "../../core/code/regions";
import type { JsonInput } from "../../core/json-input";
import type { Causes } from "../../search/causes";
import type { SearchOptions } from "../../search/inputs";
import { isUnreal, type SideBySide, type Trial } from "../../search/side-by-side";
import type { Suite } from "../../suites/suite";
import type { Tally } from "./tally";

export interface CompareOptions extends SearchOptions {
  /** How many scripts of calls to try on changed code. The default is `runs`. */
  readonly scripts?: number;
  readonly maxSeconds?: number;
}

/** The suite whose inputs are tried, and the two sides that run them. */
export interface Comparison {
  readonly suite: Suite;
  readonly sideBySide: SideBySide;
  readonly tally: Tally;
  readonly options: CompareOptions;
}

/** The same two sides with probes, and what those have shown. */
export interface Tracing {
  readonly code: Both<readonly TracedCode[]>;
  readonly traced: SideBySide;
  readonly causes: Causes;
  /** Whether an input calls something with an argument outside its declared types. */
  readonly breaksTypes: (input: JsonInput) => boolean;
}

/** A reader would rather see a call that a real caller could make. */
export function oddnessOf(trial: Trial, { breaksTypes }: Pick<Tracing, "breaksTypes">): number {
  if (isUnreal(trial)) return Infinity;
  const signs = SIDE_NAMES.map((side) =>
    trial[side].clues?.isMisuse ? 2 : Number(trial[side].clues?.isOdd ?? 0),
  );
  return 4 * Number(breaksTypes(trial.input)) + Math.max(...signs);
}
