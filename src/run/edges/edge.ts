// All that the running of a script knows of an edge: a service, a screen or a program.
import type { Clues } from "../../core/clues";
import type { Flaw } from "../../core/observation";
import type { Replies } from "../calls/replies";
import type { Loader } from "../loader/loader";
import type { Effects } from "../sandbox/effects";
import type { Printout } from "../sandbox/printout";
import type { Visit } from "../sandbox/sandbox";

/** It is made before the code loads, once for each load. */
export interface Edge {
  onPackage?(file: string, exports: unknown): void;
  /** Waits until what the cases file gave to `calls` can be driven. */
  start(subject: unknown): Promise<void> | void;
  driverFor(scene: Scene): Driver;
}

export interface Site {
  readonly visit: Visit;
  readonly loader: Loader;
  readonly effects?: Effects;
}

/** One script's run. */
export interface Scene {
  readonly printout: Printout;
  readonly replies: Replies;
  /** Waits for what the code has started without awaiting it, short of a timer. */
  readonly catchUp: () => Promise<void>;
  /** Spells an error. */
  readonly failure: (error: unknown) => string;
  /** Only a search hears these three: what the run offers, what it did with success, and what is wrong with it. */
  readonly clues?: Clues;
  readonly mark: (name?: string) => void;
  readonly doubt: (flaw: Flaw) => void;
}

export interface Driver {
  readonly steps: Readonly<Record<string, (...parameters: never[]) => Promise<void>>>;
  /** Prints what a step has changed, however often it was repeated. */
  show?(): void;
  end?(): Promise<void> | void;
}
