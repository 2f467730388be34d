import { commonPrefixLength } from "./common-ends";
import { diffLibrary } from "./line-diff";

interface Span {
  readonly text: string;
  readonly isChanged: boolean;
}

export interface ShownLine {
  readonly number: number;
  readonly spans: readonly Span[];
}

/** A line on each side of a diff. A removed or an added line has only one side. */
export interface Row {
  readonly isChanged: boolean;
  readonly before?: ShownLine;
  readonly after?: ShownLine;
}

export interface NumberedLine {
  readonly number: number;
  readonly text: string;
}

const LEAD_IN = 40;

/** Marks the changed words. A line longer than `width` is cut to the part around its first change. */
export function rowOf(before: NumberedLine | undefined, after: NumberedLine | undefined, width: number): Row {
  const isChanged = before?.text !== after?.text;
  const firstChange = before && after && isChanged ? commonPrefixLength(before.text, after.text) : 0;
  const from = firstChange < width - LEAD_IN ? 0 : firstChange - LEAD_IN;
  const [old = "", now = ""] = [before, after].map((line) => excerpt(line?.text ?? "", from, width));
  const words = before && after && isChanged ? changedWords(old, now) : undefined;
  const spansOf = (text: string, otherSide: "added" | "removed"): Span[] =>
    words
      ?.filter((word) => !word[otherSide])
      .map((word) => ({ text: word.value.join(""), isChanged: word.added || word.removed })) ?? [
      { text, isChanged: false },
    ];
  return {
    isChanged,
    before: before && { number: before.number, spans: spansOf(old, "added") },
    after: after && { number: after.number, spans: spansOf(now, "removed") },
  };
}

function changedWords(before: string, after: string): import("diff").ChangeObject<string[]>[] | undefined {
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}\p{M}]+|[^]/gu) ?? [];
  return diffLibrary().diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: 100 });
}

function excerpt(line: string, from: number, width: number): string {
  const text = line.endsWith("\n") ? line.slice(0, -1) : line;
  const whole = (index: number): number => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index + 1 : index);
  const [start, end] = [whole(from), whole(from + width)];
  return (start > 0 ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
}
