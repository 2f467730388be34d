import { compareTexts, countLines, type TextComparison } from "./comparison";
import { hunksOf, type Detail, type Hunk } from "./hunks";
import { invisibleDifference, type Invisible } from "./invisible";
import { pixelDifference, type PixelDifference } from "./pixels";
import { sharedWording, type SharedWording } from "./shared-wording";

export interface TextExplanation {
  readonly kind: "text";
  readonly changed: number;
  readonly added: number;
  readonly removed: number;
  readonly totalLines: number;
  /** Whether the counts are exact, made by position, or made on only a part of the text. */
  readonly counted: "exactly" | "roughly" | "partly";
  readonly isReordered: boolean;
  readonly shared?: SharedWording;
  readonly invisibles: readonly Invisible[];
  readonly hunks: readonly Hunk[];
  readonly isComplete: boolean;
}

interface BinaryExplanation {
  readonly kind: "bytes";
  readonly beforeSize: number;
  readonly afterSize: number;
  readonly firstOffset: number;
  readonly pixels?: PixelDifference;
}

export type Explanation = TextExplanation | BinaryExplanation;

/** With fewer, a long passage that was wrapped anew would not be seen whole. */
const MIN_INSPECTED = 50;

/** Works out, from the texts alone, what a reader needs to understand how they differ. */
export function explainText(beforeText: string, afterText: string, detail: Detail): TextExplanation {
  return explainComparison(compareTexts(beforeText, afterText), countLines(beforeText), detail);
}

export function explainComparison(
  comparison: TextComparison,
  totalLines: number,
  detail: Detail,
): TextExplanation {
  const { before, after, blocks } = comparison;
  const gone = blocks.flatMap((block) => before.slice(block.beforeStart, block.beforeEnd));
  const come = blocks.flatMap((block) => after.slice(block.afterStart, block.afterEnd));
  const changed = blocks.reduce(
    (sum, block) => sum + Math.min(block.beforeEnd - block.beforeStart, block.afterEnd - block.afterStart),
    0,
  );
  const hasSeveral = Math.max(gone.length, come.length) > 1;
  return {
    kind: "text",
    changed,
    added: come.length - changed,
    removed: gone.length - changed,
    totalLines,
    counted: comparison.isCutShort ? "partly" : comparison.isRough ? "roughly" : "exactly",
    isReordered: haveSameLines(gone, come),
    shared: hasSeveral ? sharedWording(come.concat(gone), after.slice(0, 1000)) : undefined,
    invisibles: invisiblesIn(comparison, detail),
    ...hunksOf(comparison, detail),
  };
}

export function explainBytes(before: Uint8Array, after: Uint8Array): BinaryExplanation {
  let firstOffset = 0;
  while (firstOffset < before.length && before[firstOffset] === after[firstOffset]) firstOffset++;
  return {
    kind: "bytes",
    beforeSize: before.length,
    afterSize: after.length,
    firstOffset,
    pixels: pixelDifference(before, after),
  };
}

function haveSameLines(gone: readonly string[], come: readonly string[]): boolean {
  if (gone.length !== come.length || !come.includes(gone[0] ?? "")) return false;
  const surplus = new Map<string, number>();
  for (const line of gone) surplus.set(line, (surplus.get(line) ?? 0) + 1);
  return come.every((line) => {
    const left = surplus.get(line) ?? 0;
    surplus.set(line, left - 1);
    return left > 0;
  });
}

/** As many as there is room for changed rows. */
function invisiblesIn({ before, after, blocks, firstLine }: TextComparison, detail: Detail): Invisible[] {
  const rows = Math.ceil(detail.lines / 2);
  const inspected = Math.max(MIN_INSPECTED, rows);
  return blocks
    .slice(0, inspected)
    .flatMap(({ beforeStart, beforeEnd, afterStart, afterEnd }) => {
      const gone = before.slice(beforeStart, Math.min(beforeEnd, beforeStart + inspected));
      const come = after.slice(afterStart, Math.min(afterEnd, afterStart + inspected));
      const line = firstLine + afterStart;
      if (gone.length === 0 || come.length === 0) return [];
      return gone.length === come.length
        ? gone.map((text, offset) => invisibleDifference(text, come[offset] ?? "", line + offset))
        : [invisibleDifference(gone.join(""), come.join(""), line)];
    })
    .filter((invisible) => invisible !== undefined)
    .slice(0, rows);
}
