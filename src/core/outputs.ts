import type { Release } from "./releases";
import type { Secret } from "./secrets/recognise";

export type Output =
  { readonly kind: "text"; readonly text: string } | { readonly kind: "bytes"; readonly bytes: Uint8Array };

export interface Tolerance {
  /** By how much each number in a text may differ. */
  readonly numbers?: number;
  /** How many pixels of a PNG picture may differ. */
  readonly pixels?: number;
}

/** What a comparison of two texts is to overlook. By default, that is the difference between CRLF and LF. */
export interface Leniency {
  readonly exactLineEndings?: boolean;
  readonly tolerance?: Tolerance;
  /** Takes out of both texts of the named output what may vary. */
  readonly filter?: (name: string, expected: string, received: string) => [string, string];
}

/** Something in a value that its text cannot show. */
export type Unseen =
  | "function"
  | "private fields"
  | "weak collection"
  | "pending promise"
  | "open stream"
  | "endless getters"
  | "unread contents";

export type Note =
  | Unseen
  | `upgrade from ${Release}`
  | "byte order mark"
  | "tolerance"
  | "lasting state"
  | "differs under the command"
  | "secrets"
  | "own files"
  | "logs";

/** What an input gave on a version of the code. */
export interface Ran {
  readonly kind: "ran";
  /** By name. A command has several, such as `stdout`. A function has one, whose name is empty. */
  readonly outputs: ReadonlyMap<string, Output>;
  readonly status: "succeeded" | "exited with an error" | `threw ${string}`;
  /** Where it threw. This is for the report, and never for a master. */
  readonly stack?: readonly string[];
  /** The message of what it threw, if the JavaScript engine wrote that. */
  readonly engineWording?: string;
  readonly leniency?: Leniency;
  /** What the reader of a mismatch should know, and the text does not show. */
  readonly notes?: readonly Note[];
  /** The text holds something that release 0.1.0 left out. */
  readonly hasGained?: boolean;
  /** Its master is a JSON file. */
  readonly isJson?: boolean;
  /** It used something that release 0.2.0 imitated less well. */
  readonly metNewRules?: boolean;
  /** A script named something that is not there, so this is not fit to approve. */
  readonly missingName?: { readonly problem: string; readonly mayPass: boolean };
  /** The secrets that were taken out of its outputs. An approved file from before may still hold them. */
  readonly hidden?: readonly Secret[];
}

/** A run that gave nothing fit to approve. */
export interface Crash {
  readonly kind: "crashed";
  readonly reason: string;
  readonly stack?: readonly string[];
  readonly timedOut?: boolean;
  /** The part of the reason that the engine wrote, which quotes the code. */
  readonly engineWording?: string;
  /** Contained code called `process.exit` as it loaded. */
  readonly hasExited?: boolean;
  /** The process that ran it died, or did not start. */
  readonly hasDied?: boolean;
}

export type Outcome = Ran | Crash;

export function ranWith(output: Output): Ran {
  return { kind: "ran", outputs: new Map([["", output]]), status: "succeeded" };
}

/** A function's output. A command has none that stands alone. */
export function soleOutputOf({ outputs }: Ran): Output | undefined {
  return outputs.get("");
}

export function crash(reason: string, stack?: readonly string[]): Crash {
  return { kind: "crashed", reason, stack };
}

export function death(how: string): Crash {
  return { kind: "crashed", reason: `its process ${how}`, hasDied: true };
}

export function timeOut(timeoutMs: number, setBy = "--timeout"): Crash {
  const reason = `it did not finish within the time limit of ${timeoutMs / 1000} s (${setBy}): an endless loop, or a promise that never settles`;
  return { kind: "crashed", reason, timedOut: true };
}

export function soleTextOf(outcome: Outcome): string | undefined {
  const output = outcome.kind === "ran" ? soleOutputOf(outcome) : undefined;
  return output?.kind === "text" ? output.text : undefined;
}
