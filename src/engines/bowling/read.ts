import { requirePrintable, requireRuleSet } from "../common/checks";
import { InputError } from "../common/input-error";
import { contentLines, type Line } from "../common/lines";
import { type Game, inGame } from "./game";
import { looksLikeRolls, readRolls } from "./read-rolls";
import { RULE_SETS, type RuleSet } from "./rules";

/** What a spreadsheet adds: a row of empty cells, or a line that names the separator. */
const NOT_A_GAME = /^[\s,;|"]*$|^"?sep=.?"?$/i;
const COLON = /[:：]/;

/** Reads a game from each line: an optional `Name:`, then pin counts or sheet marks. */
export function readGames(text: string, rules: RuleSet = "standard"): Game[] {
  if (typeof text !== "string") throw new InputError("the games must be given as a string");
  requireRuleSet(rules, RULE_SETS);

  const games: Game[] = [];
  for (const line of contentLines(text))
    if (!NOT_A_GAME.test(line.text)) games.push(readGame(line, games.length + 1, rules));
  if (games.length === 0)
    throw new InputError('there are no games; write one to a line, as "Ann: X 7/ 9-"', 1);
  return games;
}

function readGame(line: Line, number: number, rules: RuleSet): Game {
  const text = withoutComment(line.text).replaceAll("\t", " ");
  requirePrintable(text, line.number);

  const colon = Math.max(text.lastIndexOf(":"), text.lastIndexOf("："));
  const name = readName(text.slice(0, Math.max(colon, 0)));
  const { rolls, fouls } = inGame({ number, name, line: line.number }, () =>
    readRolls(text.slice(colon + 1), rules),
  );
  // A template or a spread would take more memory, which adds up over a million games.
  const player = name ?? ["Player", number].join(" ");
  return fouls ? { player, rolls, fouls } : { player, rolls };
}

/** A # starts a comment once the rolls have begun, so "Lane #3:" is a name. */
function withoutComment(text: string): string {
  const firstHash = text.indexOf("#");
  if (firstHash < 0) return text;

  const nameEnd = looksLikeRolls(text.slice(0, firstHash)) ? 0 : text.search(COLON);
  const comment = text.indexOf("#", nameEnd);
  return comment < 0 ? text : text.slice(0, comment);
}

function readName(text: string): string | undefined {
  const spaced = text
    .replace(/\s+/g, " ")
    .replace(/^[ ,;|]+/, "")
    .trim();
  // A spreadsheet may close the quote before the colon or after it.
  const name = spaced.replace(/^"([^"]*)"?$/, "$1").trim();
  return name === "" ? undefined : name;
}
