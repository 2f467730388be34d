import type { Range } from "./syntax";

/** Text to stand in place of a range. An empty range makes it an insertion. */
export interface Edit extends Range {
  readonly text: string;
}

/** The edits must not overlap. Insertions at one offset keep their order. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  let edited = "";
  let copiedUpTo = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    edited += source.slice(copiedUpTo, start) + text;
    copiedUpTo = end;
  }
  return edited + source.slice(copiedUpTo);
}

/** Replaces the `old` text of a range with one line, and moves no later line. */
export function keepingLines(range: Range, old: string, line: string): Edit {
  return { ...range, text: line + old.replace(/[^\n]/g, "") };
}
