import type { Both } from "../../core/both";
import type { TracedCode } from "../../core/code/regions";
import type { Causes } from "../../search/causes";
import type { SearchOptions } from "../../search/inputs";
import type { SideBySide } from "../../search/side-by-side";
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
}
