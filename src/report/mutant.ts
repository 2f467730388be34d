import { lineAt } from "../core/code/lines";
import type { Mutant } from "../core/code/mutants";
import type { Range } from "../core/code/syntax";

const MAX_SHOWN = 140;

/** The first and last line of each range, with neighbours joined. */
export function lineSpans(source: string, ranges: readonly Range[]): [first: number, last: number][] {
  const spans: [number, number][] = [];
  for (const { start, end } of ranges) {
    const [first, last] = [lineAt(source, start), lineAt(source, end)];
    const previous = spans.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else spans.push([first, last]);
  }
  return spans;
}

export function changeOf({ code, start, end, text }: Mutant): { original: string; replacement: string } {
  return { original: code.source.slice(start, end), replacement: text === ";" ? "" : text };
}

/** A mutant's change within its line: what leads up to it, the two versions, and what follows. */
export function inContext(mutant: Mutant): {
  lead: string;
  original: string;
  replacement: string;
  rest: string;
} {
  const { source } = mutant.code;
  const { original, replacement } = changeOf(mutant);
  const lead = source.slice(source.lastIndexOf("\n", mutant.start) + 1, mutant.start).trimStart();
  const [rest = ""] = source.slice(mutant.end, mutant.end + MAX_SHOWN / 2).split(/\r?\n/);
  return {
    lead: lead.length > MAX_SHOWN / 2 ? `…${lead.slice(-MAX_SHOWN / 2)}` : lead,
    original: onOneLine(original),
    replacement: onOneLine(replacement) || "(deleted)",
    rest,
  };
}

function onOneLine(text: string): string {
  const joined = text.replace(/\s*\n\s*/g, " ");
  return joined.length > MAX_SHOWN ? `${joined.slice(0, MAX_SHOWN)}…` : joined;
}
