import { flatMapped, type Pieces } from "../common/pieces";
import { type Game, intoFrames, scoreGame } from "./game";
import { requireRoomFor, sheetRows } from "./print-sheet";
import { type Frame, isSpare, isStrike, LAST_FRAME, type RuleSet } from "./rules";

/** The sheet as it stood after each frame, with the sums that the frame settled or left waiting. */
export function* printFrames(games: readonly Game[], rules: RuleSet): Pieces {
  const played = games.reduce((most, game) => Math.max(most, intoFrames(game.rolls, rules).length), 0);
  requireRoomFor(games, played);
  if (played === 0) yield* sheetRows(games, rules);

  for (let frame = 1; frame <= played; frame += 1) {
    const soFar = games.map((game) => upTo(frame, game, rules));
    yield `${frame === 1 ? "" : "\n"}After frame ${frame}\n`;
    yield* sheetRows(soFar, rules);
    yield* flatMapped(games, (game) => sumsAfter(frame, game, rules));
  }
}

function upTo(frame: number, game: Game, rules: RuleSet): Game {
  const rolls = intoFrames(game.rolls, rules).slice(0, frame).flat();
  return { ...game, rolls, fouls: game.fouls?.filter((foul) => foul < rolls.length) };
}

function sumsAfter(frame: number, game: Game, rules: RuleSet): string[] {
  const before = scoreGame(upTo(frame - 1, game, rules).rolls, rules).frames;
  const after = scoreGame(upTo(frame, game, rules).rolls, rules).frames;
  if (after.length < frame) return [];

  return after.flatMap((current, index) => {
    const wasSettled = typeof before[index]?.total === "number";
    if (wasSettled) return [];
    return `${game.player}, frame ${index + 1}: ${explain(current, index + 1, after[index - 1]?.total ?? 0)}\n`;
  });
}

function explain({ rolls, bonus, total }: Frame, frame: number, previousTotal: number): string {
  const kind = isStrike(rolls) ? "strike" : isSpare(rolls) ? "spare" : undefined;
  const terms = rolls.join(" + ") + (bonus.length === 0 ? "" : ` + bonus ${bonus.join(" + ")}`);
  const sum = kind === undefined ? terms : `${kind} ${terms}`;
  if (total !== null) return `${sum} = ${total - previousTotal}, total ${total}`;
  return `${sum}, awaiting ${kind === undefined || frame === LAST_FRAME ? "a ball" : "its bonus"}`;
}
