// How each kind of input is given to a cases file.
import type { Cases } from "../../core/cases";
import type { JsonInput } from "../../core/json-input";
import { lazy } from "../../core/lazy";
import type { SentInput } from "../../core/observation";
import type { Settings } from "../../core/plan";
import type { LoadedCode } from "../calls/loaded-code";
import type { Stage } from "../calls/transcript";
import type { Running } from "../running";
import type { Recording } from "../sandbox/recording";

/** One input, from before its modules load. */
export interface Cue {
  /** The value that `seed` is given. */
  readonly value: () => unknown;
  /** Inputs with one key can share a load. `sought` are the replies that the modules ask for as they load. */
  readonly loadKey: (sought: ReadonlySet<string>) => string;
  /** Call this before the modules load. */
  readonly prepare: (running: Running, recording: Recording, code: () => LoadedCode) => void;
  readonly play: (definition: Cases<unknown>, stage: () => Stage) => unknown;
  /** How its text starts if the code exits as it loads. Without this, that is a crash. */
  readonly textOnExit?: (search: Stage["search"]) => string;
}

const scripts = lazy(() => require("../calls/script-cue") as typeof import("../calls/script-cue"));

export function cueFor(input: SentInput, settings: Settings): Cue {
  return settings.inputKind === "script" ? scripts().scriptCue(input) : jsonCue(input as JsonInput, settings);
}

function jsonCue(input: JsonInput, { mocks }: Settings): Cue {
  const value = (): unknown => JSON.parse(input);
  return {
    value,
    // A mock is made from the input.
    loadKey: () => (mocks ? input : ""),
    prepare: () => undefined,
    play: (definition) => definition.run(value()),
  };
}
