import type { SearchOptions } from "../../search/inputs";
import type { Overlooked } from "../../search/policies/overlooked";
import type { Causes } from "../../search/policies/causes";
import type { Space } from "../../search/kinds/input-kind";
import type { Sides, Trial } from "../../search/sides";
import type { Suite } from "../../suites/suite";
import type { Tally } from "./tally";

export interface CompareOptions extends SearchOptions {
  /** How many scripts of calls to try on changed code. The default is `runs`. */
  readonly scripts?: number;
  readonly maxSeconds?: number;
}

/** The suite whose inputs are tried, and the two sides that run them, with no probes. */
export interface Comparison {
  readonly suite: Suite;
  readonly sides: Sides;
  readonly tally: Tally;
  readonly overlooked: Overlooked;
  readonly options: CompareOptions;
}

/** The same two sides with probes, and what those have shown. */
export interface Tracing extends Pick<Space, "breaksTypes"> {
  readonly traced: Sides;
  readonly causes: Causes;
}

const ODDNESS = { none: 0, odd: 1, misuse: 2, unreal: Infinity };

/** A reader would rather see a call that a real caller could make. */
export function oddnessOf(
  { input, before, after }: Trial,
  { breaksTypes }: Pick<Space, "breaksTypes">,
): number {
  return (
    (breaksTypes?.(input) ? 4 : 0) + Math.max(...[before, after].map(({ flaw }) => ODDNESS[flaw ?? "none"]))
  );
}
