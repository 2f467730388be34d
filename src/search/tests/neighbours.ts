// The values that lie one small edit from one that a test wrote.
import type { Literal } from "../../core/test-variant";

const MAX_TOKENS = 30;
const MAX_MARKS = 4;
/** Changed code that asks for a value's type may be given each that it names. */
const OF_TYPE = new Map<Literal, Literal>([
  ["number", 2.5],
  ["string", "a"],
  ["boolean", true],
]);

/** `constants` are those of the changed code. */
export function neighboursOf(value: Literal, constants: readonly Literal[]): Literal[] {
  const ofOtherTypes = constants.flatMap((each) => OF_TYPE.get(each) ?? []);
  return [...new Set([...ofItsType(value, constants), ...ofOtherTypes])].filter((each) => each !== value);
}

function ofItsType(value: Literal, constants: readonly Literal[]): Literal[] {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "number") return [value + 1, value - 1, 0];
  const marks = constants.map(String).filter((each) => /^\W{1,3}$/.test(each));
  return editsOf(value, marks.slice(0, MAX_MARKS));
}

/** Code that takes a text apart looks for marks, and may meet a word twice or not at all, as in a route or a query. */
function editsOf(text: string, marks: readonly string[]): string[] {
  const tokens: string[] = text.match(/\w+|\W/gu) ?? [];
  const words = tokens.filter(isWord);
  const edits = (tokens.length > MAX_TOKENS ? [] : tokens).flatMap((token, at) => {
    const place = tokens.slice(0, at).filter(isWord).length;
    const others = isWord(token) ? words.slice(Math.max(0, place - 1), place + 2) : marks;
    return ["", ...others].map((other) => tokens.with(at, other).join(""));
  });
  const ends = ["", ...marks];
  return [
    ...edits,
    ...ends.flatMap((start) => ends.map((end) => start + text + end)),
    "",
    text.toUpperCase(),
  ];
}

function isWord(token: string): boolean {
  return /^\w/.test(token);
}
