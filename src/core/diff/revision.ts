import { withUnixLineEnds } from "../saved-text";
import type { TextComparison } from "./comparison";
import { diffLines, splitLines, type Block } from "./line-diff";
import { areAlike, pairLines } from "./pair-lines";

/** A line that was changed, added or removed. Its texts have no line ends. */
export interface LineChange {
  readonly block: Block;
  readonly before?: number;
  readonly after?: number;
  readonly texts: readonly string[];
}

/** The changes from one whole text to another, of which some may be taken and the rest left. */
export class Revision {
  readonly comparison: TextComparison;
  /** Lines that the comparison calls unchanged differ in their line ends. */
  readonly hidesLineEnds: boolean;
  /** CRLF if the old text has no other line end. */
  private readonly lineEnd: string;
  private readonly before: string[];
  private readonly after: string[];

  constructor(beforeText: string, afterText: string) {
    [this.before, this.after] = [splitLines(beforeText), splitLines(afterText)];
    // CRLF usually equals LF, but cannot where nothing else differs.
    const isOnlyLineEnds = withUnixLineEnds(beforeText) === withUnixLineEnds(afterText);
    const isCrlf = beforeText.includes("\r\n") && !/(?<!\r)\n/.test(beforeText);
    this.lineEnd = isCrlf && !isOnlyLineEnds ? "\r\n" : "\n";
    const compared = (lines: string[]): string[] => (isOnlyLineEnds ? lines : lines.map(withUnixLineEnds));
    const [before, after] = [compared(this.before), compared(this.after)];
    this.comparison = { before, after, ...diffLines(before, after), firstLine: 1, isCutShort: false };
    this.hidesLineEnds = (beforeText + afterText).includes("\r\n") && this.taking(() => true) !== afterText;
  }

  *changes(): Generator<LineChange> {
    for (const block of this.comparison.blocks) yield* this.changesIn(block);
  }

  /** The old text with the chosen changes made. */
  taking(isChosen: (change: LineChange) => boolean): string {
    const pieces: string[][] = [];
    let copiedUpTo = 0;
    for (const block of this.comparison.blocks) {
      const lines = Array.from(this.changesIn(block), (change) =>
        isChosen(change)
          ? this.withOwnLineEnd(this.after[change.after ?? -1])
          : this.before[change.before ?? -1],
      );
      pieces.push(
        this.before.slice(copiedUpTo, block.beforeStart),
        lines.filter((line) => line !== undefined),
      );
      copiedUpTo = block.beforeEnd;
    }
    const lines = [...pieces, this.before.slice(copiedUpTo)].flat();
    // A line that was the last may no longer be.
    return lines
      .map((line, index) => (index === lines.length - 1 || line.endsWith("\n") ? line : line + this.lineEnd))
      .join("");
  }

  private withOwnLineEnd(line: string | undefined): string | undefined {
    return line?.replace(/(?<!\r)\n$/, this.lineEnd);
  }

  private *changesIn(block: Block): Generator<LineChange> {
    const { before, after } = this.comparison;
    const isOneLine = block.beforeEnd - block.beforeStart === 1 && block.afterEnd - block.afterStart === 1;
    for (const pair of pairLines(block, before, after)) {
      const lines = [before[pair.before ?? -1], after[pair.after ?? -1]];
      const texts = lines.flatMap((line) => line?.replace(/\r?\n$/, "") ?? []);
      // Lines that face each other by chance must not be taken together.
      if (texts.length === 1 || (isOneLine && mayBeRewording(texts)) || areAlike(lines[0], lines[1]))
        yield { block, ...pair, texts };
      else
        yield* [
          { block, before: pair.before, texts: texts.slice(0, 1) },
          { block, after: pair.after, texts: texts.slice(1) },
        ];
    }
  }
}

/** Lines that share a word, or that have too few words to tell. */
function mayBeRewording(texts: readonly string[]): boolean {
  const [old = [], now = []] = texts.map((text): string[] => text.slice(0, 1000).match(/\p{L}+/gu) ?? []);
  return Math.max(old.length, now.length) <= 1 || old.some((word) => now.includes(word));
}
