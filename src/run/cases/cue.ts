import type { Cases } from "../../core/cases";
import type { LoadedCode } from "../calls/loaded-code";
import type { Stage } from "../calls/transcript";
import type { Running } from "../running";
import type { Printout } from "../sandbox/printout";

/** One input, from before its modules load. */
export interface Cue {
  /** The value that `seed` is given. */
  readonly value: () => unknown;
  /** Inputs with one key can share a load. `sought` are the replies that the modules ask for as they load. */
  readonly loadKey: (sought: ReadonlySet<string>) => string;
  /** Call this before the modules load. */
  readonly prepare: (running: Running, printout: Printout, code: () => LoadedCode) => void;
  readonly play: (definition: Cases<unknown>, stage: () => Stage) => unknown;
  /** How its text starts if the code exits as it loads. Without this, that is a crash. */
  readonly textOnExit?: (search: Stage["search"]) => string;
}
