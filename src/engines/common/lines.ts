import { requireWithinLimit } from "./limits";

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
    const text = raw.trim().normalize("NFC");
    if (text === "" || text.startsWith("#")) continue;
    lines.push({ number, text });
    requireWithinLimit(lines.length, "rows", number);
  }
  return lines;
}
