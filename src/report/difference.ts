import type { Explanation } from "../core/diff/explain";
import type { Hunk } from "../core/diff/hunks";
import type { ShownLine } from "../core/diff/rows";
import type { Style } from "./style";
import { harmless, withNothingHidden } from "./harmless";
import { MORE_IN_LINE, placeOf, summaryOf } from "./summary";

/** A difference for a terminal: its summary, then its hunks. */
export function differenceLines(explanation: Explanation, style: Style, isNew = false): string[] {
  const summary = summaryOf(explanation, isNew);
  if (explanation.kind === "bytes") return summary;
  const hunks = explanation.hunks.flatMap((hunk) => hunkLines(hunk, style).slice(isNew ? 1 : 0));
  return [...summary, ...hunks, ...(explanation.isComplete ? [] : [style.colors.dim("… and more")])];
}

/** A run of changed rows shows all its old lines, then all its new ones. */
export function hunkLines(hunk: Hunk, { colors }: Style): string[] {
  const textOf = ({ spans }: ShownLine): string =>
    spans
      .map((span) => (span.isChanged ? colors.inverse(withNothingHidden(span.text)) : harmless(span.text)))
      .join("");
  const lines = [colors.cyan(`@@ ${placeOf(hunk)}`)];
  const added: string[] = [];
  for (const { isChanged, before, after, hasMore } of hunk.rows) {
    if (isChanged && before) lines.push(colors.red(`- ${textOf(before)}`));
    if (isChanged && after) added.push(colors.green(`+ ${textOf(after)}`));
    if (hasMore) added.push(colors.yellow(`  ${MORE_IN_LINE}`));
    if (!isChanged && after) lines.push(...added.splice(0), colors.dim(`  ${textOf(after)}`.trimEnd()));
  }
  return [...lines, ...added];
}
