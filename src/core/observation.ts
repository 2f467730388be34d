import type { Clues } from "./clues";
import { digestOf } from "./compare";
import type { JsonInput } from "./json-input";
import { ranWith, soleOutputOf, type Crash, type Outcome, type Ran } from "./outputs";
import type { Script } from "./script/script";

/** What probes saw of one run. */
export interface Trace {
  /** The regions that the run entered, and the marks of the branches that it took. */
  readonly reached: readonly number[];
  /** How often it entered a region: a measure of work that no load on the machine can change. */
  readonly steps: number;
  /** Each comparison's probe, followed by how far apart its operands were at their nearest. */
  readonly distances?: readonly number[];
  /** The switches of the mutants that would have changed some value in this run. */
  readonly infected?: readonly number[];
}

/**
 * What is wrong with an input, from the mildest.
 * - odd: the code computed with something that was missing, as `undefined < 3` and `NaN` do.
 * - misuse: the engine threw, as it does for an argument that no caller would give.
 * - unreal: a spy, a record or a function stood where only a string or a list would.
 */
export type Flaw = "odd" | "misuse" | "unreal";

/** What a script's run showed beside its transcript. */
export interface Signs {
  /** The exports and methods that it called with success, `?spy()` for a missing reply, and `.key` for a missing field. */
  names?: string[];
  flaw?: Flaw;
  hasThrown?: boolean;
  /** What is wrong, if it names an export or a method that is not there. */
  missingName?: string;
  /** The names of the classes that its text left out. */
  maskedClasses?: string[];
  clues?: Clues;
}

/** An outcome cut down to what a search needs. */
export interface Observation extends Trace, Readonly<Signs> {
  /** A lean run gives a number, which can be compared only with another lean run's. */
  readonly digest: string | number;
  /** For a run in which the engine threw. Its wording quotes the code, so two versions are compared without it. */
  readonly digestWithoutWording?: string | number;
  readonly status: Ran["status"] | "crashed" | "timed out";
  readonly crash?: Crash;
  /** Only a full run is timed. */
  readonly ms?: number;
  /** The length of its text. */
  readonly size: number;
  readonly hasHiddenSecrets?: boolean;
  /** It is near enough to the other side's, whose digest it has been given. */
  readonly isTolerated?: boolean;
  /** It ran lean after other inputs, and gave something else on freshly loaded modules. */
  readonly hasMetState?: boolean;
}

/** How inputs are run. */
export interface Manner {
  /** A full run is as `check` makes it. A lean one lays out no text, reads no descriptor and scrubs nothing. */
  readonly run: "full" | "lean";
  /** How many inputs share one load of the project's modules. */
  readonly perLoad: number;
}

export const FULL_AND_FRESH: Manner = { run: "full", perLoad: 1 };

/**
 * What a run is to tell, beside its digest and its reach.
 * - explore: distances and missing fields. A lean digest then covers only plain data.
 * - compare: the same, with the whole digest.
 * - learn: those, and its clues.
 * - scout: which mutants it would infect.
 */
export type Purpose = "explore" | "compare" | "learn" | "scout";

export interface ObserveOptions {
  readonly limitMs: number;
  readonly maxSteps?: number;
  readonly manner?: Manner;
  readonly purpose?: Purpose;
}

/** A script may be sent to a lean run as a tree, which saves parsing it. */
export type SentInput = JsonInput | Script;

/** A mutant, and the inputs that are to be tried on it. */
export interface MutantTrial {
  /** The number of its switch, or else its whole file. */
  readonly change: number | { readonly file: string; readonly source: string };
  /** It must be in the code while that loads. */
  readonly isOnLoading: boolean;
  /** Places in a list of inputs, the likeliest first. */
  readonly candidates: readonly number[];
}

/** An input that mutants are to meet. */
export interface TrialInput {
  readonly input: SentInput;
  readonly maxSteps: number;
  /** Its digest without a mutant, if that is known. */
  readonly expected?: Observation["digest"];
}

/** The place of the first input on which a mutant gave something else, or `SURVIVED`. */
export type Killer = number;
export const SURVIVED: Killer = -1;

export function isMisuse({ flaw }: Readonly<Signs>): boolean {
  return flaw === "misuse" || flaw === "unreal";
}

/** Code may catch the engine's error and pass on its words, as a handler does that answers 500. */
const CAUGHT =
  /^(?!> |threw |rejected ).*(?:Cannot read properties of|Cannot destructure|is not a function|is not iterable)/m;
const NONSENSE =
  /^(?!> ).*(?:NaN|(?:^|[\s\d[(])"[^"'\n]*undefined|\[object Object]|Invalid Date|\[\w+\.[\w.]+(?:\(\))?])/m;
const LINES_OF_TEXT = /"""$[^]*?^ *"""/gm;

/** The worse of a `known` flaw and the one that some output shows. */
export function flawShownBy(text: string, known?: Flaw): Flaw | undefined {
  if (known === "misuse" || known === "unreal") return known;
  if (CAUGHT.test(text)) return "misuse";
  const isNonsense = NONSENSE.test(text) || text.match(LINES_OF_TEXT)?.join().includes("undefined");
  return isNonsense ? "odd" : known;
}

const UNTRACED = { reached: [], steps: 0, size: 0 };

export function observationOf(outcome: Outcome, reference?: Outcome): Observation {
  const digest = digestOf(outcome, reference);
  if (outcome.kind === "ran") {
    const size = [...outcome.outputs.values()].reduce(
      (sum, each) => sum + (each.kind === "text" ? each.text : each.bytes).length,
      0,
    );
    return {
      digest,
      digestWithoutWording: digestWithoutWording(outcome),
      status: outcome.status,
      hasHiddenSecrets: outcome.notes?.includes("secrets"),
      ...UNTRACED,
      size,
    };
  }
  const { reason, engineWording: wording, timedOut } = outcome;
  return {
    digest,
    digestWithoutWording: wording && digestOf({ ...outcome, reason: reason.replace(wording, "") }),
    status: timedOut ? "timed out" : "crashed",
    crash: outcome,
    ...UNTRACED,
  };
}

function digestWithoutWording(ran: Ran): string | undefined {
  const [output, wording] = [soleOutputOf(ran), ran.engineWording];
  if (wording === undefined || output?.kind !== "text") return undefined;
  return digestOf({ ...ran, ...ranWith({ kind: "text", text: output.text.replaceAll(wording, "") }) });
}
