import type { Exercise } from "./exercise";

export const KATAS = ["gilded-rose", "bowling", "movement", "saucer"];

/** Undefined if there is no such kata, or it has no test-driven form. */
export function exerciseFor(kata: string, isTdd = false): Exercise | undefined {
  if (!KATAS.includes(kata) || (isTdd && kata !== "bowling")) return undefined;
  return (require(`./${kata}/${isTdd ? "tdd" : "exercise"}`) as { exercise: Exercise }).exercise;
}
