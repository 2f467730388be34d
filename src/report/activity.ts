import type { Activity } from "../search/inputs";
import { harmless } from "./harmless";

export function describeActivity({ doing, id, done, total, secondsLeft = Infinity }: Activity): string {
  const left = secondsLeft > 90 ? `${Math.ceil(secondsLeft / 60)} min` : `${Math.ceil(secondsLeft)} s`;
  const sentence = {
    comparing: `${id}: input ${done}`,
    shrinking: `${id}: shrinking`,
    mutating: `mutant ${done} of ${total}`,
    exploring: `${id}: trying script ${done}`,
    pinning: `module ${done} of ${total}${secondsLeft < Infinity ? `, at most ${left} left` : ""}: ${id}`,
    generating: "generating inputs",
    "seeking holes": `survivor ${done} of ${total}`,
  }[doing];
  return harmless(sentence);
}
