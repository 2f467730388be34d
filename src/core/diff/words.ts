// Where two versions of one line differ, word by word.
import type { Both } from "../both";
import { commonPrefixLength, commonSuffixLength } from "./common-ends";
import { diffLibrary } from "./line-diff";

/** A stretch of a line on each side. Unchanged, it is the same on both. */
export type Piece = Both<string>;

/** These scripts put no spaces between words, so each of their characters counts as one. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LONGEST_WORD = 64;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`;
const WORD = new RegExp(String.raw`${LETTER}{1,${LONGEST_WORD}}|[^]\p{M}{0,8}`, "gu");

// The search is quadratic in the number of edits, so where they are dense it sees less of the line at once.
const WIDE_VIEW = { length: 4000, edits: 300 };
const NARROW_VIEW = { length: 200, edits: 400 };

/** Lazy, since a line may be far longer than what will be shown of it. */
export function* piecesOf(line: Piece): Generator<Piece> {
  const ending = sharedEnding(line);
  let rest = {
    before: line.before.slice(0, line.before.length - ending.length),
    after: line.after.slice(0, line.after.length - ending.length),
  };
  let held: Piece = unchanged("");
  while (rest.before !== "" || rest.after !== "") {
    const start = sharedStart(rest);
    for (const piece of start === "" ? firstPieces(rest) : [unchanged(start)]) {
      rest = { before: rest.before.slice(piece.before.length), after: rest.after.slice(piece.after.length) };
      const isFull = isChange(held) && held.before.length + held.after.length > WIDE_VIEW.length;
      if (isChange(piece) === isChange(held) && !isFull) held = joined(held, piece);
      else {
        yield held;
        held = piece;
      }
    }
  }
  yield* isChange(held) ? [held, unchanged(ending)] : [joined(held, unchanged(ending))];
}

export function isChange({ before, after }: Piece): boolean {
  return before !== after;
}

function unchanged(text: string): Piece {
  return { before: text, after: text };
}

function joined(a: Piece, b: Piece): Piece {
  return { before: a.before + b.before, after: a.after + b.after };
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Without a word that the length would cut. */
function firstWords(text: string, length: number): string[] {
  const words = wordsOf(text.slice(0, length));
  return text.length > length ? words.slice(0, -1) : words;
}

/** Without its last word, which may go on differently on each side. */
function sharedStart({ before, after }: Piece): string {
  if (before === after) return before;
  const shared = before.slice(0, commonPrefixLength(before, after));
  const doubtful = wordsOf(shared.slice(-2 * LONGEST_WORD))
    .slice(-2)
    .join("");
  return shared.slice(0, shared.length - doubtful.length);
}

/** Without its first words, which may belong to the change before them. */
function sharedEnding({ before, after }: Piece): string {
  const length = commonSuffixLength(before, after, commonPrefixLength(before, after));
  const shared = before.slice(before.length - length);
  return shared.slice(
    firstWords(shared, 4 * LONGEST_WORD)
      .slice(0, 20)
      .join("").length,
  );
}

/** Near the edge of the view, the two sides may differ only because they were cut there. */
function firstPieces({ before, after }: Piece, view = WIDE_VIEW): Piece[] {
  const [old, now] = [firstWords(before, view.length), firstWords(after, view.length)];
  const changes = diffLibrary().diffArrays(old, now, { maxEditLength: view.edits });
  if (changes === undefined) return firstPieces({ before, after }, NARROW_VIEW);
  const pieces = changes.map(({ value, added, removed }) => ({
    before: added ? "" : value.join(""),
    after: removed ? "" : value.join(""),
  }));
  if (Math.max(before.length, after.length) <= view.length) return pieces;
  let seen = 0;
  const last = pieces.findIndex((piece) => (seen += piece.before.length + piece.after.length) >= view.length);
  return last < 0 ? pieces : pieces.slice(0, last + 1);
}
