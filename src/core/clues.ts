// What a run can tell a search about how to vary its input.
import type { Expression, Scalar, Script, Step } from "./script/script";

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
  /** What the instances of a class can be told to do. */
  readonly methods?: readonly Member[];
}

/** What one step's result offers to later steps. */
export interface Offer {
  readonly className?: string;
  readonly members: readonly Member[];
  /** It is null or false, which is how many functions refuse an argument. */
  readonly isRefusal?: boolean;
  /** The first field of a result that holds a list. */
  readonly listAt?: readonly string[];
  /** A short string that it is. For a module, the name that scripts call it by. */
  readonly text?: string;
}

export type Expected = "callback" | "string" | "list";

/** What a database or a service was asked. */
export interface Query {
  /** The name of its reply. */
  readonly name: string;
  /** The SQL, or the address. */
  readonly text?: string;
  readonly values: readonly Expression[];
}

export interface Clues {
  readonly queries: Query[];
  /** An application's routes, and the last response that it gave. */
  routes?: string[];
  response?: { readonly status: number; readonly text: string };
  /** What a user could do next on a page, and the words that it shows. */
  moves?: Step[];
  words?: string[];
  /** Fields that the code read and did not find, by the record's place among the script's parts. */
  readonly wanted: [part: number, key: string][];
  /** The calls and fields of spies that had no reply, and what the code seemed to expect of each. */
  readonly asked: [name: string, expected?: Expected][];
  /** The last reply that it was given. */
  lastReply?: string;
  /** It was not asked all that it has replies for. */
  hasStrayed?: boolean;
  /** The files that a contained request or program was started through, from the innermost. */
  stoppedIn?: string[];
  /** What the code compared, and the patterns that it matched. */
  readonly operands: [Scalar, Scalar][];
  readonly patterns: [source: string, flags: string][];
  /** By step. */
  readonly offers: (Offer | undefined)[];
  exports?: Offer;
  /** What the cases file's `uses` offers. */
  uses?: Offer;
  /** The script with a step for each question that its objects were asked. */
  spelledOut?: Script;
  /** The steps that gave a promise, and the classes that were shown as data. */
  readonly promises: number[];
  readonly dataClasses: string[];
  /** How the last step that threw ended. */
  failure?: string;
}

export function noClues(): Clues {
  return {
    queries: [],
    wanted: [],
    asked: [],
    operands: [],
    patterns: [],
    offers: [],
    promises: [],
    dataClasses: [],
  };
}
