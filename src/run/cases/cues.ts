// How each kind of input is given to a cases file.
import type { JsonInput } from "../../core/json-input";
import { lazy } from "../../core/lazy";
import type { SentInput } from "../../core/observation";
import type { Settings } from "../../core/plan";
import type { Cue } from "./cue";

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
