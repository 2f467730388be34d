import { requirePrintable } from "../common/checks";
import { InputError } from "../common/input-error";
import { isArrayOfNumbers, type Game } from "./game";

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
