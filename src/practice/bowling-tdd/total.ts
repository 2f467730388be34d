import { InputError, scoreGame } from "../../engines/bowling";

/** What the learner's `score` must do, in the words that the briefs give. */
export function total(rolls: number[], rules: "standard" | "workshop" = "standard"): number {
  try {
    return scoreGame(rolls, rules).total;
  } catch (error) {
    const isOver = error instanceof InputError && error.reason.endsWith("the game is already over");
    throw isOver ? new Error("the game is over") : error;
  }
}
