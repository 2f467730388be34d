import type { TextComparison } from "./comparison";
import { headingAbove } from "./heading";
import { pairLines, type Pair } from "./pair-lines";
import { rowOf, type NumberedLine, type Row } from "./rows";

export interface Hunk {
  readonly line: number;
  readonly heading?: string;
  readonly rows: readonly Row[];
}

/** How much of a difference to show. */
export interface Detail {
  /** Printed lines, counting a hunk's header and both sides of a changed row. */
  readonly lines: number;
  readonly context: number;
  readonly width: number;
}

export const AT_A_GLANCE: Detail = { lines: 16, context: 1, width: 160 };
export const IN_FULL: Detail = { lines: 2000, context: 3, width: 1000 };

/** The first hunks that fit the detail asked for, and whether they are all that there are. */
export function hunksOf(comparison: TextComparison, detail: Detail): { hunks: Hunk[]; isComplete: boolean } {
  const { before, after, blocks, firstLine } = comparison;
  const numbered = (lines: readonly string[], index?: number): NumberedLine | undefined =>
    index === undefined ? undefined : { number: firstLine + index, text: lines[index] ?? "" };
  const hunks: Hunk[] = [];
  let rows: Row[] = [];
  let room = detail.lines;
  let shownUpTo = -1;

  const add = (pair: Pair): void => {
    const row = rowOf(numbered(before, pair.before), numbered(after, pair.after), detail.width);
    rows.push(row);
    room -= row.isChanged && row.before && row.after ? 2 : 1;
  };

  for (const [index, block] of blocks.entries()) {
    if (room < 3) return { hunks, isComplete: false };
    const lead = Math.min(detail.context, block.beforeStart - Math.max(shownUpTo, 0));
    const heading = headingAbove(after, block.afterStart);
    if (block.beforeStart - lead > shownUpTo || heading !== hunks.at(-1)?.heading) {
      rows = [];
      hunks.push({ line: firstLine + block.afterStart, heading, rows });
      room -= 1;
    }
    for (let back = lead; back > 0; back--)
      add({ before: block.beforeStart - back, after: block.afterStart - back });
    for (const pair of pairLines(block, before, after)) {
      if (room <= 0) return { hunks, isComplete: false };
      add(pair);
    }
    const trail = Math.min(
      detail.context,
      (blocks[index + 1]?.beforeStart ?? before.length) - block.beforeEnd,
    );
    for (let on = 0; on < trail; on++) add({ before: block.beforeEnd + on, after: block.afterEnd + on });
    shownUpTo = block.beforeEnd + trail;
  }
  return { hunks, isComplete: !comparison.isCutShort };
}
