import type { SideName } from "../both";
import { isChange, piecesOf, type Piece } from "./words";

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
  /** The line changes again, after the part that is shown. */
  readonly hasMore?: boolean;
}

export interface NumberedLine {
  readonly number: number;
  readonly text: string;
}

/** Marks the changed words. A line longer than `width` is cut to the parts around its changes. */
export function rowOf(before: NumberedLine | undefined, after: NumberedLine | undefined, width: number): Row {
  const isChanged = before?.text !== after?.text;
  if (!before || !after || !isChanged) {
    const plain = (line?: NumberedLine): ShownLine | undefined =>
      line && { number: line.number, spans: [{ text: abridged(textOf(line), width, 0), isChanged: false }] };
    return { isChanged, before: plain(before), after: plain(after) };
  }
  const { pieces, hasMore } = shownPieces({ before: textOf(before), after: textOf(after) }, width);
  const marked = ({ number }: NumberedLine, side: SideName): ShownLine => ({
    number,
    spans: pieces
      .map((piece) => ({ text: piece[side], isChanged: piece.isChanged }))
      .filter(({ text }) => text !== ""),
  });
  return { isChanged, before: marked(before, "before"), after: marked(after, "after"), hasMore };
}

type ShownPiece = Piece & { readonly isChanged: boolean };

function shownPieces(line: Piece, width: number): { pieces: ShownPiece[]; hasMore: boolean } {
  const context = Math.max(line.before.length, line.after.length) <= width ? width : Math.ceil(width / 4);
  const pieces: ShownPiece[] = [];
  let [room, read] = [2 * width, 0];
  for (const piece of piecesOf(line)) {
    const isChanged = isChange(piece);
    if (isChanged && room <= 0)
      return { pieces: [...pieces, { before: "…", after: "…", isChanged: false }], hasMore: true };
    read += piece.before.length;
    const [isFirst, isLast] = [
      pieces.length === 0,
      read === line.before.length && line.after.endsWith(piece.after),
    ];
    const cut = (text: string): string =>
      abridged(text, isFirst && !isChanged && !isLast ? 0 : context, isLast && !isChanged ? 0 : context);
    const shown = { before: cut(piece.before), after: cut(piece.after), isChanged };
    pieces.push(shown);
    room -= Math.max(shown.before.length, shown.after.length);
  }
  return { pieces, hasMore: false };
}

function textOf({ text }: NumberedLine): string {
  return text.endsWith("\n") ? text.slice(0, -1) : text;
}

/** Keeps so many characters at each end, and never half of one. */
function abridged(text: string, head: number, tail: number): string {
  if (text.length <= head + tail) return text;
  const whole = (index: number): number => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index + 1 : index);
  return `${text.slice(0, whole(head))}…${text.slice(whole(text.length - tail))}`;
}
