import { withUnixLineEnds } from "../core/saved-text";
import type { Outcome } from "../core/outcome";
import type { Trace } from "./tracer";

/** An outcome boiled down to what a comparison needs, so that thousands can cross between processes. */
export interface Observation extends Trace {
  /** Equal for outcomes that a check would call the same. */
  readonly digest: string;
  readonly ending: "returned" | `threw ${string}` | "crashed" | "timed out";
  readonly ms: number;
}

export interface ObserveOptions {
  readonly limitMs: number;
  readonly maxSteps?: number;
  /** Removes the globals that earlier inputs made, which may hold another version of the code. */
  readonly withoutGlobals?: boolean;
  /** Digests, by input. Observing stops at the first that is not met. */
  readonly expected?: readonly string[];
  readonly exactLineEndings: boolean;
}

export function observationOf(
  outcome: Outcome,
  { exactLineEndings }: Pick<ObserveOptions, "exactLineEndings">,
  cost: Trace & { ms: number } = { reached: [], steps: 0, ms: 0 },
): Observation {
  if (outcome.kind === "crashed") {
    return outcome.timedOut
      ? { digest: "timed out", ending: "timed out", ...cost, reached: [] }
      : { digest: outcome.reason, ending: "crashed", ...cost };
  }
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const hash = createHash("sha256").update(outcome.kind);
  if (outcome.kind === "bytes") hash.update(outcome.bytes);
  // UTF-8 would merge the surrogates that stand for invalid bytes.
  else hash.update(exactLineEndings ? outcome.text : withUnixLineEnds(outcome.text), "utf16le");
  const thrown = outcome.kind === "text" ? outcome.thrown : undefined;
  return { digest: hash.digest("base64"), ending: thrown ? `threw ${thrown.type}` : "returned", ...cost };
}

export function gaveNoOutput({ ending }: Observation): boolean {
  return ending === "crashed" || ending === "timed out";
}
