import type { SearchOptions } from "../../search/inputs";
import type { InputKind } from "../../search/kinds/input-kind";
import type { Overlooked } from "../../search/policies/overlooked";
import type { Allowance } from "../../search/policies/budget";
import type { Causes } from "../../search/policies/causes";
import type { Sides } from "../../search/sides";
import type { Shard } from "../../suites/selection";
import type { Suite } from "../../suites/suite";
import type { Judge } from "./grades";
import type { Tally } from "./tally";

export interface CompareOptions extends SearchOptions {
  /** How many scripts of calls to try on changed code. The default is `runs`. */
  readonly scripts?: number;
  readonly maxSeconds?: number;
  /** The time for the whole run. */
  readonly allowance?: Allowance;
  readonly shard?: Shard;
  /** The inputs to try, in place of those that the suite would give. */
  readonly kind?: InputKind;
  /** The names of the changed functions, by which the project's own calls are chosen. */
  readonly focus?: readonly string[];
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
export interface Tracing extends Judge {
  readonly traced: Sides;
  readonly causes: Causes;
}

/** The options for the first of so many searches that are still to come. */
export function withShareOfTime<Options extends CompareOptions>(options: Options, toCome: number): Options {
  const share = options.allowance?.shareFor(Array<number>(toCome).fill(1));
  return share === undefined
    ? options
    : { ...options, maxSeconds: Math.min(share, options.maxSeconds ?? share) };
}
