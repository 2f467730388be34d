import type { Clues, Detail } from "./clues";
import { digestOf } from "./compare";
import { ranWith, soleOutputOf, type Crash, type Outcome, type Ran } from "./outputs";

/** What probes saw of one run. */
export interface Trace {
  /** The regions that the run entered. */
  readonly reached: readonly number[];
  /** How often it entered one: a measure of work that no load on the machine can change. */
  readonly steps: number;
  readonly clues?: Clues;
}

/** An outcome cut down to what a search needs. */
export interface Observation extends Trace {
  readonly digest: string;
  /** For a run in which the engine threw. Its wording quotes the code, so two versions are compared without it. */
  readonly digestWithoutWording?: string;
  readonly status: Ran["status"] | "crashed" | "timed out";
  readonly crash?: Crash;
  readonly ms: number;
  /** The length of its text. */
  readonly size: number;
}

export interface ObserveOptions {
  readonly limitMs: number;
  readonly maxSteps?: number;
  /** Lets the inputs share one load of the modules. What is not as expected is run again on a fresh one. */
  readonly isWarm?: boolean;
  /** Asks for clues. */
  readonly detail?: Detail;
  /** Digests, by input. Observing may stop at the first that is not met. */
  readonly expected?: readonly string[];
}

const UNTRACED = { reached: [], steps: 0, ms: 0, size: 0 };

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
