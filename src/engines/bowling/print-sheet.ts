import { requireRuleSet } from "../common/checks";
import { InputError } from "../common/input-error";
import { requireWithinLimit } from "../common/limits";
import { each, whole, type Pieces } from "../common/pieces";
import { displayWidth } from "../common/width";
import { requireGames } from "./checks";
import { type Game, inGame, scoreGame } from "./game";
import { marksByFrame } from "./marks";
import { RULE_SETS, type Frame, FRAME_NUMBERS, LAST_FRAME, type RuleSet } from "./rules";

const NAME_HEADING = "Player";
const TOTAL_HEADING = "Total";
const BOX_WIDTHS = [...FRAME_NUMBERS.map((frame) => (frame === LAST_FRAME ? 5 : 3)), TOTAL_HEADING.length];
const LINES_PER_ROW = 3;
const MAX_NAME_OUTPUT = 128 * 2 ** 20;

/** A score sheet: a row for each game, and a box for each frame with its marks and running total. */
export function printSheet(games: readonly Game[], rules: RuleSet = "standard"): string {
  return whole(sheetRows(games, rules));
}

export function* sheetRows(games: readonly Game[], rules: RuleSet): Pieces {
  requireGames(games);
  requireRuleSet(rules, RULE_SETS);
  requireRoomFor(games, 1);

  const nameWidth = games.reduce(
    (widest, game) => Math.max(widest, displayWidth(game.player)),
    NAME_HEADING.length,
  );
  const border = `+${[nameWidth, ...BOX_WIDTHS].map((width) => "-".repeat(width + 2)).join("+")}+\n`;
  const line = (name: string, boxes: readonly string[]): string => {
    const padding = " ".repeat(nameWidth - displayWidth(name));
    const cells = BOX_WIDTHS.map((width, index) => (boxes[index] ?? "").padStart(width));
    return `| ${name}${padding} | ${cells.join(" | ")} |\n`;
  };

  yield border + line(NAME_HEADING, [...FRAME_NUMBERS.map(String), TOTAL_HEADING]) + border;
  yield* each(games, (game, index) => {
    const { frames, total } = inGame({ number: index + 1, name: game.player }, () =>
      scoreGame(game.rolls, rules),
    );
    const totals = FRAME_NUMBERS.map((frame) => String(frames[frame - 1]?.total ?? ""));
    return line(game.player, markBoxes(frames, game.fouls)) + line("", [...totals, String(total)]) + border;
  });
}

/** Refuses games that are too many, or whose names are too long, to print on so many sheets. */
export function requireRoomFor(games: readonly Game[], sheets: number): void {
  const rows = games.length * sheets;
  requireWithinLimit(rows, "rows");
  const longest = games.reduce((length, game) => Math.max(length, game.player.length), 0);
  if (longest * rows * LINES_PER_ROW > MAX_NAME_OUTPUT) {
    throw new InputError("over the limit of 128 MiB for the column of names; shorten the longest");
  }
}

function markBoxes(frames: readonly Frame[], fouls?: readonly number[]): string[] {
  return marksByFrame(frames, fouls).map((marks, index) => marks.join(" ").padEnd(BOX_WIDTHS[index] ?? 0));
}
