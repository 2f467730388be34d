// What the two manners of running many inputs have in common.
import type { Cases } from "../../core/cases";
import type { Observation, SentInput, ObserveOptions } from "../../core/observation";
import { crash, type Crash, type Leniency } from "../../core/outputs";
import type { Settings } from "../../core/plan";
import type { Tracer } from "../sandbox/tracer";
import type { LoadedCases } from "./loaded-cases";

export interface Observing extends ObserveOptions {
  readonly settings: Settings;
  readonly leniency: Leniency;
  /** The process is to end a full run that takes too long. Otherwise that costs the process. */
  readonly isTimed: boolean;
}

export type Asking = Pick<ObserveOptions, "purpose" | "maxSteps">;

/** A cases file in a process that can trace. */
export interface Subject {
  readonly cases: LoadedCases;
  readonly tracer: Tracer;
  /** The file as it was opened. */
  readonly definition: () => Promise<Cases<unknown>>;
  readonly onInput: () => void;
}

/** One input after another, in one manner. */
export interface Runs {
  /** The last run took over something that an earlier one had loaded. */
  readonly wasShared: boolean;
  observe(input: SentInput, asking: Asking): Promise<Observation>;
  /** The next run loads these afresh. */
  reload(what: "project" | "all"): Promise<void> | void;
  /** Puts the process back as it was. Returns whether the runs can be trusted. */
  end(): Promise<boolean> | boolean;
}

export const TOO_MANY_STEPS: Crash = crash("it took too many steps");
/** A mutant may loop for ever while it loads. */
export const MAX_LOADING_STEPS = 20_000_000;
