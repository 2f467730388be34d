import { InputError } from "../common/input-error";
import { contentLines } from "../common/lines";
import type { Course, Point } from "./geometry";
import { Roster, type Model } from "./roster";
import type { Command, Script } from "./script";
import { DEFAULT_PLAYERS } from "./skirmish";
import { validCourse, validPlayers, validPoint } from "./validate";
import { Words } from "./words";

const QUOTE_THE_NAME = "; a name with spaces needs quotes";
const USE_A_POINT = "write 1.5 for 1,5 and 1000 for 1,000";

interface Draft {
  players?: number;
  readonly roster: Roster;
  readonly models: Model[];
  readonly commands: Command[];
}

/** Reads a script, or throws an `InputError` that names the line. */
export function readScript(source: string): Script {
  if (typeof source !== "string") throw new InputError("the script must be a string");
  const draft: Draft = { roster: new Roster(), models: [], commands: [] };
  for (const { number, text } of contentLines(source)) {
    try {
      readLine(new Words(text), draft);
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.reason, number) : error;
    }
  }
  if (draft.players === undefined && draft.models.length + draft.commands.length === 0) {
    throw new InputError(
      "the script is empty; start with a line such as: model Scout movement 4 at 0 0 0",
      1,
    );
  }
  return { players: draft.players ?? DEFAULT_PLAYERS, models: draft.models, commands: draft.commands };
}

function readLine(words: Words, draft: Draft): void {
  if (words.accept("players")) draft.players = readPlayers(words, draft);
  else if (words.accept("model")) draft.models.push(draft.roster.add(readModel(words)));
  else if (words.accept("move")) draft.commands.push(readMove(words, draft.roster));
  else if (words.accept("distance")) draft.commands.push(readDistance(words, draft.roster));
  else if (words.accept("next")) draft.commands.push(readNext(words));
  else throw words.unexpected("players, model, move, distance or next");
  words.expectEnd();
}

function readPlayers(words: Words, draft: Draft): number {
  if (draft.players !== undefined) throw new InputError("players is already set");
  if (draft.commands.some(({ type }) => type === "next-phase" || type === "next-turn")) {
    throw new InputError('players must come before the first "next"');
  }
  return validPlayers(readAmount(words, "players"));
}

function readModel(words: Words): Model {
  const name = words.name();
  words.accept(",");
  if (!words.accept("movement")) throw words.unexpected('"movement"', QUOTE_THE_NAME);
  const movement = readAmount(words, "movement");
  words.expect("at");
  return { name, movement, position: readPoint(words) };
}

function readMove(words: Words, roster: Roster): Command {
  const name = words.name();
  if (words.accept("to")) return { type: "move-to", model: roster.find(name).name, to: readPoint(words) };
  if (words.accept("by"))
    return { type: "move-by", model: roster.find(name).name, course: readCourse(words) };
  throw words.unexpected('"to" or "by"', QUOTE_THE_NAME);
}

function readCourse(words: Words): Course {
  const length = readAmount(words, "length");
  words.expect("bearing");
  const bearing = readAmount(words, "bearing", "°");
  const climb = words.accept("climb") ? readAmount(words, "climb", "°") : 0;
  return validCourse({ length, bearing, climb });
}

function readDistance(words: Words, roster: Roster): Command {
  const model = roster.find(words.name()).name;
  if (!words.atLastWord()) words.accept("to");
  // A lone word is a name even if it looks like a number: models are often numbered.
  const isPoint = !words.atLastWord() && (words.atNumber() || words.peek() === "(");
  return { type: "distance", model, target: isPoint ? readPoint(words) : roster.find(words.name()).name };
}

function readNext(words: Words): Command {
  if (words.accept("turn")) return { type: "next-turn" };
  words.accept("phase");
  return { type: "next-phase" };
}

/** A number that stands alone, and the comma that may end its clause. */
function readAmount(words: Words, what: string, unit?: string): number {
  const amount = words.number(what, unit);
  if (words.atCommaInNumber()) throw new InputError(`the number for ${what} has a comma; ${USE_A_POINT}`);
  words.accept(",");
  return amount;
}

/** Commas go between all three numbers or none, since "1,5 2" may be one and a half and then two. */
function readPoint(words: Words): Point {
  const bracketed = words.accept("(");
  const x = words.number("x");
  const firstComma = words.accept(",");
  const y = words.number("y");
  const secondComma = words.accept(",");
  if (firstComma !== secondComma && words.peek() !== "") throw mixedCommas();
  const z = words.number("z");
  if (words.atCommaInNumber()) throw mixedCommas();
  if (bracketed) words.expect(")");
  return validPoint([x, y, z]);
}

function mixedCommas(): InputError {
  return new InputError(`a point is three numbers, as in 1 2 3 or 1, 2, 3; ${USE_A_POINT}`);
}
