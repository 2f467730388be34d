import type { Exercise } from "./exercise";
import { ownExercise } from "./own-kata";
import { withPinning } from "./pinning";

export const KATAS = ["gilded-rose", "bowling", "movement", "saucer"];

export interface Form {
  readonly kata: string;
  readonly tdd: boolean;
  readonly untested: boolean;
  /** For a coach's own kata, the text of its steps, which may be empty. */
  readonly markdown?: string;
  /** It was started by release 0.1.0, and goes on under the rules that its README gives. */
  readonly isFirstEdition?: boolean;
}

/** Undefined if there is no such kata, or it has no such form. */
export function exerciseFor({ kata, tdd, untested, isFirstEdition, markdown }: Form): Exercise | undefined {
  if (markdown !== undefined)
    return untested ? withPinning(ownExercise(kata, markdown)) : ownExercise(kata, markdown);
  if (!KATAS.includes(kata) || (tdd && (kata !== "bowling" || untested))) return undefined;
  const file = !tdd ? "exercise" : isFirstEdition ? "first-tdd" : "tdd";
  const { exercise } = require(`./${kata}/${file}`) as { exercise: Exercise };
  return untested ? withPinning(exercise) : exercise;
}
