import { commonPrefixLength, commonSuffixLength } from "./common-ends";
import { diffLines, splitLines, type LineDiff } from "./line-diff";

/** The stretch of two texts in which they differ, as lines. */
export interface TextComparison extends LineDiff {
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** The number of the stretch's first line, counted from 1. */
  readonly firstLine: number;
  /** The stretch was too long, and its end was left unread. */
  readonly isCutShort: boolean;
}

const MARGIN = 32 * 1024;
const MAX_STRETCH = 12 * 1024 * 1024;

/** Compares in bounded time and memory, however large the texts are. */
export function compareTexts(beforeText: string, afterText: string): TextComparison {
  const prefix = commonPrefixLength(beforeText, afterText);
  const start = prefix < MARGIN ? 0 : beforeText.lastIndexOf("\n", prefix - MARGIN) + 1;
  const suffix = commonSuffixLength(beforeText, afterText, prefix);
  const lastKept = beforeText.indexOf("\n", beforeText.length - suffix + MARGIN);
  const unread = lastKept < 0 ? 0 : beforeText.length - lastKept - 1;
  const limit = prefix + MAX_STRETCH;
  const stretchOf = (text: string): string[] =>
    splitLines(text.slice(start, Math.min(text.length - unread, limit)));

  const [before, after] = [stretchOf(beforeText), stretchOf(afterText)];
  const isCutShort = Math.max(beforeText.length, afterText.length) - unread > limit;
  const { blocks, isRough } = diffLines(before, after);
  // Where the stretch was cut, its two ends differ only because of the cut.
  const endsAtCut = isCutShort && blocks.length > 1 && blocks.at(-1)?.afterEnd === after.length;
  return {
    before,
    after,
    blocks: endsAtCut ? blocks.slice(0, -1) : blocks,
    isRough,
    firstLine: countNewlines(beforeText.slice(0, start)) + 1,
    isCutShort,
  };
}

export function countLines(text: string): number {
  return countNewlines(text) + (text === "" || text.endsWith("\n") ? 0 : 1);
}

function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
