import type { Explanation } from "../core/diff/explain";
import type { Hunk } from "../core/diff/hunks";
import type { Row, ShownLine } from "../core/diff/rows";
import { harmless, type Style } from "./style";
import { placeOf, summaryOf } from "./summary";

/** A difference for a terminal: its summary, then its hunks. */
export function differenceLines(explanation: Explanation, style: Style, isNew = false): string[] {
  const summary = summaryOf(explanation, isNew);
  if (explanation.kind === "bytes") return summary;
  const hunks = explanation.hunks.flatMap((hunk) => hunkLines(hunk, style).slice(isNew ? 1 : 0));
  return [...summary, ...hunks, ...(explanation.isComplete ? [] : [style.colors.dim("… and more")])];
}

export function hunkLines(hunk: Hunk, style: Style): string[] {
  return [style.colors.cyan(`@@ ${placeOf(hunk)}`), ...hunk.rows.flatMap((row) => rowLines(row, style))];
}

function rowLines({ isChanged, before, after }: Row, { colors }: Style): string[] {
  const textOf = ({ spans }: ShownLine): string =>
    spans
      .map((span) => (span.isChanged ? colors.inverse(harmless(span.text)) : harmless(span.text)))
      .join("");
  if (!isChanged) return after ? [colors.dim(`  ${textOf(after)}`.trimEnd())] : [];
  return [
    ...(before ? [colors.red(`- ${textOf(before)}`)] : []),
    ...(after ? [colors.green(`+ ${textOf(after)}`)] : []),
  ];
}
