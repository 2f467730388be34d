import type { Explanation } from "./diff/explain";
import type { Crash, Leniency, Note, Ran } from "./outputs";

export type Verdict = "same" | "changed" | "new" | "crashed" | "orphaned";

/** Where one output of a case is kept. Both paths are absolute. */
export interface Master {
  readonly approved: string;
  readonly received: string;
  /** The output's name, such as `stderr`. A function's output has none. */
  readonly name?: string;
  /** The approved text stands in a test, and in no file of its own. */
  readonly inline?: { readonly text?: string };
}

/** An output that does not match its approved file. */
export interface Mismatch {
  readonly master: Master;
  readonly verdict: "changed" | "new";
  /** The output is no longer given at all. */
  readonly isAbsent?: boolean;
  /** With this, the two files can be compared again. The outputs may be too large to hold on to. */
  readonly leniency?: Leniency;
  readonly explanation: Explanation;
  /** Why the received file could not be written, if it could not. */
  readonly unsaved?: string;
}

export interface CaseResult {
  readonly id: string;
  readonly verdict: Verdict;
  readonly mismatches: readonly Mismatch[];
  readonly crash?: Crash;
  /** Where a mismatching run threw. */
  readonly stack?: readonly string[];
  readonly notes?: readonly Note[];
  /** The modules or exports that its scripts need and that are gone, each with what it may have become. */
  readonly lost?: readonly { readonly what: string; readonly guesses: readonly string[] }[];
  /** The approved file of an orphan. */
  readonly orphan?: string;
}

export function crashedCase(id: string, crash: Crash): CaseResult {
  return { id, verdict: "crashed", mismatches: [], crash };
}

export function judgedCase(
  id: string,
  mismatches: readonly Mismatch[],
  { stack, notes }: Partial<Ran> = {},
): CaseResult {
  if (mismatches.length === 0) return { id, verdict: "same", mismatches };
  const verdict = mismatches.every((mismatch) => mismatch.verdict === "new") ? "new" : "changed";
  return { id, verdict, mismatches, stack, notes };
}

export function areGreen(results: readonly CaseResult[]): boolean {
  return results.every(({ verdict }) => verdict === "same");
}

export function withNote(result: CaseResult, note: Note): CaseResult {
  return { ...result, notes: [...(result.notes ?? []), note] };
}

/** An earlier release's rules would have passed it. */
export function isUpgrade({ notes }: CaseResult): boolean {
  return notes?.some((note) => note.startsWith("upgrade")) ?? false;
}
