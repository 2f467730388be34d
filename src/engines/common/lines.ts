import { InputError } from "./input-error";
import { requireWithinLimit } from "./limits";

// Unicode's own bound for real text. Normalising a longer run takes quadratic time.
const PILED_ACCENTS = /\p{Grapheme_Extend}{31}/u;

export interface Line {
  readonly number: number;
  readonly text: string;
}

/** The trimmed lines that are neither blank nor a whole-line `#` comment. */
export function contentLines(source: string): Line[] {
  const lines: Line[] = [];
  let number = 0;
  for (const [raw] of source.matchAll(/[^\r\n]*(?:\r\n|\r|\n|$)/g)) {
    number += 1;
    const text = raw.trim();
    if (text === "" || text.startsWith("#")) continue;
    if (PILED_ACCENTS.test(text)) throw new InputError("a letter has more than 30 accents", number);
    lines.push({ number, text: text.normalize("NFC") });
    requireWithinLimit(lines.length, "rows", number);
  }
  return lines;
}
