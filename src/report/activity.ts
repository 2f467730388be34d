import type { Activity } from "../search/inputs";
import { harmless } from "./harmless";

export function describeActivity({ doing, id, done, total }: Activity): string {
  const sentence = {
    comparing: `${id}: input ${done}`,
    shrinking: `${id}: shrinking`,
    mutating: `mutant ${done} of ${total}`,
    exploring: `${id}: trying script ${done}`,
    generating: "generating inputs",
    "seeking holes": `survivor ${done} of ${total}`,
  }[doing];
  return harmless(sentence);
}
