// What a run can tell a search, beyond the regions that it entered.
import type { Scalar } from "./script/script";

/** Something that a script could call, read or set next. */
export interface Member {
  /** From the object that offers it. An empty path is that object itself. */
  readonly path: readonly string[];
  readonly kind: "function" | "class" | "value" | "setter";
  /** The function's own name, and how many parameters it declares. */
  readonly name?: string;
  readonly arity?: number;
  /** The first probe in the function's text, which leads to its source. */
  readonly probe?: number;
  readonly holdsObject?: boolean;
}

/** What one step's result offers to later steps. */
export interface Offer {
  readonly className?: string;
  readonly members: readonly Member[];
  /** It is null or false, which is how many functions refuse an argument. */
  readonly isRefusal?: boolean;
  /** A short string that it is. For a module, the name that scripts call it by. */
  readonly text?: string;
}

export type Expected = "callback" | "string" | "list";

export interface Clues {
  /** The branches taken, and other probes' findings, each as a number. */
  readonly marks: number[];
  /** Each comparison's probe, followed by how far apart its operands were at their nearest. */
  readonly distances: number[];
  /** Fields that the code read and did not find, by the record's place among the script's parts. */
  readonly wanted: [part: number, key: string][];
  /** The exports and methods that were called, and did not throw. */
  readonly called: string[];
  /** The calls and fields of spies that had no reply, and what the code seemed to expect of each. */
  readonly asked: [name: string, expected?: Expected][];
  /** It was not asked all that it has replies for. */
  hasStrayed: boolean;
  /** The files that a contained request or program was started through, from the innermost. */
  stoppedIn?: string[];
  /** The engine threw, as it does for an argument that no caller would give. */
  isMisuse: boolean;
  /** A spy, a record or a function stood where only a string or a list would, so the run shows nothing about real calls. */
  isUnreal: boolean;
  /** It computed with something that was missing, as `undefined < 3` and `NaN` do. */
  isOdd: boolean;
  hasThrown: boolean;
  /** What is wrong, if it names an export or a method that is not there. */
  missingName?: string;
  /** The rest are gathered only when asked for in full. */
  readonly operands: [Scalar, Scalar][];
  readonly patterns: [source: string, flags: string][];
  readonly offers: (Offer | undefined)[];
  exports?: Offer;
}

export type Detail = "brief" | "full";

export function noClues(): Clues {
  return {
    marks: [],
    distances: [],
    wanted: [],
    called: [],
    asked: [],
    hasStrayed: false,
    isMisuse: false,
    isUnreal: false,
    isOdd: false,
    hasThrown: false,
    operands: [],
    patterns: [],
    offers: [],
  };
}
