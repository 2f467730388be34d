import { requireRuleSet } from "../common/checks";
import { InputError } from "../common/input-error";
import { RULE_SETS, bowl, type Rolls, type RuleSet, type Score, score } from "./rules";

export interface Game {
  readonly player: string;
  /** The pins that each ball knocked down, from the first ball on. */
  readonly rolls: readonly number[];
  /** The indexes in `rolls` of fouls, which score 0 and are marked F. */
  readonly fouls?: readonly number[];
}

/** Scores a game, finished or not, from the pins that each ball knocked down. */
export function scoreGame(rolls: readonly number[], rules: RuleSet = "standard"): Score {
  if (!isArrayOfNumbers(rolls)) throw new InputError("rolls must be an array of numbers");
  requireRuleSet(rules, RULE_SETS);
  return score(intoFrames(rolls, rules), rules);
}

export function intoFrames(rolls: Rolls, rules: RuleSet): Rolls[] {
  return rolls.reduce<Rolls[]>((frames, pins) => bowl(frames, pins, rules), []);
}

/** Runs `action`, and adds to its `InputError` which game was at fault. */
export function inGame<T>(game: { number: number; name?: string; line?: number }, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const name = game.name === undefined ? "" : ` (${game.name})`;
    throw new InputError(`game ${game.number}${name}, ${error.reason}`, game.line);
  }
}

export function isArrayOfNumbers(value: unknown): value is number[] {
  // Unlike every, findIndex visits the holes of a sparse array.
  return Array.isArray(value) && value.findIndex((element) => typeof element !== "number") < 0;
}
