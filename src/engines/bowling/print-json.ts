import { type Game, scoreGame } from "./game";
import type { RuleSet } from "./rules";

/** JSON with a line for each game, so that a diff of it shows whole games. */
export function printJson(games: readonly Game[], rules: RuleSet): string {
  const rows = games.map(({ player, rolls }) => {
    const { total, complete, frames } = scoreGame(rolls, rules);
    const boxes = frames.map((frame) => ({ rolls: frame.rolls, total: frame.total }));
    return `  ${JSON.stringify({ player, total, complete, frames: boxes })}`;
  });
  return `{"games":[\n${rows.join(",\n")}\n]}\n`;
}
