import { each, type Pieces } from "../common/pieces";
import { type Game, scoreGame } from "./game";
import type { RuleSet } from "./rules";

/** JSON with a line for each game, so that a diff of it shows whole games. */
export function* printJson(games: readonly Game[], rules: RuleSet): Pieces {
  const row = ({ player, rolls }: Game): string => {
    const { total, complete, frames } = scoreGame(rolls, rules);
    const boxes = frames.map((frame) => ({ rolls: frame.rolls, total: frame.total }));
    return `  ${JSON.stringify({ player, total, complete, frames: boxes })}`;
  };
  yield '{"games":[\n';
  yield* each(games, row, ",\n");
  yield "\n]}\n";
}
