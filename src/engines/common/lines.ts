import { InputError } from "./input-error";
import { requireWithinLimit } from "./limits";

// Unicode's own bound for real text. Normalising a longer run takes quadratic time.
const PILED_ACCENTS = /\p{Grapheme_Extend}{31}/u;

export interface Line {
  readonly number: number;
  readonly text: string;
}

/** The trimmed lines that are neither blank nor a whole-line `#` comment. Too many are refused before the first. */
export function* contentLines(source: string): Generator<Line> {
  let count = 0;
  for (const { number } of linesWithContent(source)) requireWithinLimit(++count, "rows", number);
  for (const { number, text } of linesWithContent(source)) {
    if (PILED_ACCENTS.test(text)) throw new InputError("a letter has more than 30 accents", number);
    yield { number, text: text.normalize("NFC") };
  }
}

function* linesWithContent(source: string): Generator<Line> {
  let number = 0;
  for (const [raw] of source.matchAll(/[^\r\n]*(?:\r\n|\r|\n|$)/g)) {
    number += 1;
    const text = raw.trim();
    if (text !== "" && !text.startsWith("#")) yield { number, text };
  }
}
