import { lazy } from "../lazy";

export const diffLibrary = lazy(() => require("diff") as typeof import("diff"));

/** Lines `beforeStart` up to `beforeEnd` became lines `afterStart` up to `afterEnd`, counted from 0. */
export interface Block {
  readonly beforeStart: number;
  readonly beforeEnd: number;
  readonly afterStart: number;
  readonly afterEnd: number;
}

export interface LineDiff {
  readonly blocks: readonly Block[];
  /** The search for the shortest edit was cut off, and lines were compared by position instead. */
  readonly isRough: boolean;
}

// Myers' search is quadratic in the number of edits.
const MAX_EDITS = 1500;
const MAX_SEARCH_MS = 2000;

/** Each line keeps its terminator, so a missing final newline is a difference like any other. */
export function splitLines(text: string): string[] {
  const lines: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

export function diffLines(before: string[], after: string[]): LineDiff {
  const inPlace = blocksByPosition(before, after);
  const edits = inPlace.reduce(
    (sum, block) => sum + block.beforeEnd - block.beforeStart + block.afterEnd - block.afterStart,
    0,
  );
  if (edits <= 2) return { blocks: inPlace, isRough: false };
  // On a tie the edit in place wins: a table's changed rows should face their old selves.
  const shorter = shortestEdit(before, after, Math.min(edits - 1, MAX_EDITS));
  return { blocks: shorter ?? inPlace, isRough: shorter === undefined && edits > MAX_EDITS };
}

function blocksByPosition(before: readonly string[], after: readonly string[]): Block[] {
  const blocks: Block[] = [];
  const length = Math.max(before.length, after.length);
  for (let start = 0; start < length; start++) {
    let end = start;
    while (end < length && before[end] !== after[end]) end++;
    if (end === start) continue;
    blocks.push({
      beforeStart: start,
      beforeEnd: Math.min(end, before.length),
      afterStart: start,
      afterEnd: Math.min(end, after.length),
    });
    start = end;
  }
  return blocks;
}

function shortestEdit(before: string[], after: string[], maxEditLength: number): Block[] | undefined {
  const changes = diffLibrary().diffArrays(before, after, { maxEditLength, timeout: MAX_SEARCH_MS });
  if (changes === undefined) return undefined;
  const blocks: Block[] = [];
  let [beforeEnd, afterEnd] = [0, 0];
  let open: Block | undefined;
  for (const { added, removed, count } of changes) {
    const beforeStart = open?.beforeStart ?? beforeEnd;
    const afterStart = open?.afterStart ?? afterEnd;
    if (!added) beforeEnd += count;
    if (!removed) afterEnd += count;
    if (open !== undefined && (added || removed)) blocks.pop();
    open = added || removed ? { beforeStart, beforeEnd, afterStart, afterEnd } : undefined;
    if (open !== undefined) blocks.push(open);
  }
  return blocks;
}
