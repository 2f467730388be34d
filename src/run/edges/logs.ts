import { flawShownBy } from "../../core/observation";
import type { Scene } from "./edge";

/** Logs hold times, ids and stacks, and no user sees them. They may still show that a script has misused the code. */
export function leaveOutLogs({ recording, doubt }: Scene): void {
  recording.onLog = (text) => {
    if (text !== "") recording.notes.add("logs");
    if (flawShownBy(text) === "misuse") doubt("misuse");
  };
}
