import { lineAt } from "../core/code/lines";
import type { Mutant } from "../core/code/mutants";
import type { Range } from "../core/code/syntax";

const MAX_SHOWN = 140;

/** Such as `3-5`, with neighbours joined, or `7 (from column 24)` where the start of a line is left out. */
export function describeRanges(source: string, ranges: readonly Range[]): string[] {
  const spans: { first: number; last: number; lead: string }[] = [];
  for (const { start, end } of ranges) {
    const [first, last] = [lineAt(source, start), lineAt(source, end)];
    const lead = source.slice(source.lastIndexOf("\n", start) + 1, start);
    const previous = spans.at(-1);
    if (previous && first <= previous.last + Number(lead.trim() === ""))
      previous.last = Math.max(previous.last, last);
    else spans.push({ first, last, lead });
  }
  return spans.map(
    ({ first, last, lead }) =>
      `${first}${first === last ? "" : `-${last}`}${lead.trim() === "" ? "" : ` (from column ${lead.length + 1})`}`,
  );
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
