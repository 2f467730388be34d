import { flawShownBy } from "../../core/observation";
import type { Scene } from "./edge";

/** Logs hold times, ids and stacks, and no user sees them. They may still show that a script has misused the code. */
export function leaveOutLogs({ printout, doubt }: Scene, isOdd?: (log: string) => boolean): void {
  printout.onLog = (text) => {
    if (text !== "") printout.notes.add("logs");
    if (flawShownBy(text) === "misuse") doubt("misuse");
    else if (isOdd?.(text)) doubt("odd");
  };
}
