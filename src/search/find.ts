import type { Clues } from "../core/clues";
import type { ObservedInput } from "./observe";

/** An input that ran to its end, with the clues that it left. */
export interface Find extends ObservedInput {
  readonly clues: Clues;
}

/** How much there is to read. An input that no caller would give counts for little. */
export function costOf({ input, size, clues }: Find): number {
  const symbols = input.match(/[^\w\s'"(),.:[\]{}=>]/g)?.length ?? 0;
  return (20 + input.length + symbols + size / 4) * (clues.isMisuse ? 20 : clues.isOdd ? 2 : 1);
}
