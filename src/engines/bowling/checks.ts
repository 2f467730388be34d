import { requirePrintable } from "../common/checks";
import { InputError } from "../common/input-error";
import type { Game } from "./game";

export function requireRolls(rolls: unknown): void {
  if (!isArrayOfNumbers(rolls)) throw new InputError("rolls must be an array of numbers");
}

export function requireGames(games: unknown): void {
  if (!Array.isArray(games)) throw new InputError("games must be an array");
  for (const [index, game] of (games as (Partial<Game> | undefined)[]).entries()) {
    const where = `game ${index + 1}`;
    if (typeof game?.player !== "string") throw new InputError(`${where}: player must be a string`);
    requirePrintable(game.player);
    const { rolls, fouls = [] } = game;
    if (!isArrayOfNumbers(rolls)) throw new InputError(`${where}: rolls must be an array of numbers`);
    if (!isArrayOfNumbers(fouls) || fouls.some((foul) => rolls[foul] !== 0)) {
      throw new InputError(`${where}: fouls must be an array of the indexes of rolls that scored 0`);
    }
  }
}

function isArrayOfNumbers(value: unknown): value is number[] {
  // Unlike every, findIndex visits the holes of a sparse array.
  return Array.isArray(value) && value.findIndex((element) => typeof element !== "number") < 0;
}
