// The sentences that lead a difference, for the terminal and the page alike.
import type { Explanation, TextExplanation } from "../core/diff/explain";
import type { Hunk } from "../core/diff/hunks";
import type { Invisible } from "../core/diff/invisible";
import type { PixelDifference, Size } from "../core/diff/pixels";
import { groupBy } from "../core/group-by";
import { rawByteOf } from "../core/lossless-text";
import { abridged, counted, grouped, rangesOf } from "./wording";
import { codeOf, harmless } from "./harmless";

const CHARACTER_NAMES: Partial<Record<number, string>> = {
  0x09: "tab",
  0x0a: "line feed",
  0x0d: "carriage return",
  0x1b: "escape",
  0x20: "space",
  0xa0: "non-breaking space",
  0xad: "soft hyphen",
  0x200b: "zero-width space",
  0x202f: "narrow non-breaking space",
  0xfeff: "byte order mark",
};
const MAX_HEADING = 100;

export const NO_LONGER_PRODUCED = "It is no longer produced, so approving deletes its approved file.";

export const MORE_IN_LINE = "That line has more changes, further on.";

export function summaryOf(explanation: Explanation, isNew = false): string[] {
  if (explanation.kind === "bytes") {
    const { beforeSize, afterSize, firstOffset, pixels } = explanation;
    if (isNew) return [`${counted(afterSize, "byte")} of binary output.`];
    return [
      ...(pixels ? [describePixels(pixels)] : []),
      `Binary output was ${counted(beforeSize, "byte")} and is now ${counted(afterSize, "byte")}. The first difference is at offset ${firstOffset}.`,
    ];
  }
  if (isNew) return [explanation.added === 0 ? "The output is empty." : `${amountOf(explanation)}.`];
  const [first] = explanation.hunks;
  const { shared, isReordered, invisibles } = explanation;
  return [
    `${amountOf(explanation)}${first ? `, first at ${placeOf(first)}` : ""}.`,
    ...(isReordered ? ["They are the same lines in another order."] : []),
    ...(shared && !isReordered
      ? [`All of them ${shared.position === "start" ? "start with" : "contain"} "${harmless(shared.text)}".`]
      : []),
    ...[...groupBy(invisibles, ({ kind, before, after }) => `${kind} ${before} ${after}`).values()].map(
      describeAlike,
    ),
  ];
}

export function placeOf({ line, heading }: Hunk): string {
  if (heading === undefined) return `line ${line}`;
  const shown = heading.length > MAX_HEADING ? `${heading.slice(0, MAX_HEADING).toWellFormed()}…` : heading;
  return `line ${line}, under ${/^[{["]/.test(shown) ? harmless(shown) : `"${harmless(shown)}"`}`;
}

function describePixels(pixels: PixelDifference): string {
  const size = ({ width, height }: Size): string => `${width} × ${height}`;
  switch (pixels.kind) {
    case "resized":
      return `The picture was ${size(pixels.before)} pixels, and is now ${size(pixels.after)}.`;
    case "repainted":
      return `${counted(pixels.count, "pixel")} of ${size(pixels.size)} changed, in a box of ${size(pixels.box)} at x ${pixels.box.x}, y ${pixels.box.y}.`;
    case "same pixels":
      return "Every pixel is the same: only the metadata or the compression differs.";
    case "unreadable":
      return "One of the pictures is damaged, and cannot be drawn.";
  }
}

function amountOf({ changed, added, removed, totalLines, counted: how }: TextExplanation): string {
  const amounts = [
    ...(changed > 0 ? [`${grouped(changed)} of ${counted(totalLines, "line")} changed`] : []),
    ...(added > 0 ? [`${counted(added, "line")} added`] : []),
    ...(removed > 0 ? [`${counted(removed, "line")} removed`] : []),
  ];
  return { exactly: "", roughly: "Compared by position, ", partly: "At least " }[how] + amounts.join(", ");
}

function describeAlike([first, ...others]: readonly Invisible[]): string {
  const lines = abridged(rangesOf(others.map(({ line }) => line))).join(", ");
  const more =
    others.length === 0 ? "" : ` So it does at ${others.length === 1 ? "line" : "lines"} ${lines}.`;
  return describeInvisible(first as Invisible) + more;
}

function describeInvisible({ kind, line, column, before, after }: Invisible): string {
  if (kind === "final newline") return `The final newline was ${before === undefined ? "added" : "removed"}.`;
  const what = {
    "line ending": "The line ending",
    whitespace: "Whitespace",
    "hidden character": "A hidden character",
    "look-alike": "A look-alike character",
  }[kind];
  return `${what} differs at line ${line}, column ${column}: was ${nameOf(before)}, now ${nameOf(after)}.`;
}

function nameOf(codePoint: number | undefined): string {
  if (codePoint === undefined) return "the end of the text";
  if (rawByteOf(codePoint) !== undefined) return `the byte ${codeOf(codePoint)}`;
  const character = String.fromCodePoint(codePoint);
  const name = CHARACTER_NAMES[codePoint] ?? (/[\p{C}\p{Z}\p{M}]/u.test(character) ? "" : `"${character}"`);
  return `${codeOf(codePoint)} ${name}`.trim();
}
