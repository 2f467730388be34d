import type { Exercise } from "./exercise";
import { withPinning } from "./pinning";

export const KATAS = ["gilded-rose", "bowling", "movement", "saucer"];

export interface Form {
  readonly kata: string;
  readonly tdd: boolean;
  readonly untested: boolean;
  /** It was started by release 0.1.0, and goes on under the rules that its README gives. */
  readonly isFirstEdition?: boolean;
}

/** Undefined if there is no such kata, or it has no such form. */
export function exerciseFor({ kata, tdd, untested, isFirstEdition }: Form): Exercise | undefined {
  if (!KATAS.includes(kata) || (tdd && (kata !== "bowling" || untested))) return undefined;
  const file = !tdd ? "exercise" : isFirstEdition ? "first-tdd" : "tdd";
  const { exercise } = require(`./${kata}/${file}`) as { exercise: Exercise };
  return untested ? withPinning(exercise) : exercise;
}
