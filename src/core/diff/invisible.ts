import { commonPrefixLength } from "./common-ends";

/** A difference that is hard to see. A missing code point means that the text ends there. */
export interface Invisible {
  readonly kind: "final newline" | "line ending" | "whitespace" | "hidden character" | "look-alike";
  readonly line: number;
  readonly column: number;
  readonly before?: number;
  readonly after?: number;
}

const UNSEEN = /[\s\p{C}\p{Default_Ignorable_Code_Point}]/gu;
const MAX_COMPARED = 2000;

/** Names the first difference between two passages that start at `line`, if they look the same. */
export function invisibleDifference(before: string, after: string, line: number): Invisible | undefined {
  let offset = commonPrefixLength(before, after);
  if ((before.codePointAt(offset - 1) ?? 0) > 0xffff) offset -= 1;
  const kind = kindOf(before.slice(offset), after.slice(offset));
  if (kind === undefined) return undefined;
  const linesBefore = before.slice(0, offset).split("\n");
  const lead = linesBefore.at(-1) ?? "";
  return {
    kind,
    line: line + linesBefore.length - 1,
    column: lead.length - (lead.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0) + 1,
    before: before.codePointAt(offset),
    after: after.codePointAt(offset),
  };
}

function kindOf(before: string, after: string): Invisible["kind"] | undefined {
  if (before + after === "\n") return "final newline";
  const [a, b] = [before.slice(0, MAX_COMPARED), after.slice(0, MAX_COMPARED)];
  const starts = a.charAt(0) + b.charAt(0);
  const [seenA, seenB] = [a.replace(UNSEEN, ""), b.replace(UNSEEN, "")];
  const isClipped = Math.max(before.length, after.length) > MAX_COMPARED;
  if (seenA === seenB || (isClipped && seenA.slice(0, 100) === seenB.slice(0, 100))) {
    if (starts.includes("\r") || starts === "\n\n") return "line ending";
    return /[^\S\ufeff]/.test(starts.replace("\n", "")) || starts.replace("\n", "").search(UNSEEN) < 0
      ? "whitespace"
      : "hidden character";
  }
  return seenA.normalize("NFKD") === seenB.normalize("NFKD") || swapsAsciiOnly([...seenA], [...seenB])
    ? "look-alike"
    : undefined;
}

/** Look-alikes are legion, but nearly all stand in for an ASCII character. */
function swapsAsciiOnly(a: readonly string[], b: readonly string[]): boolean {
  const isAscii = (character = ""): boolean => character <= "~";
  return (
    a.length === b.length &&
    a.every((character, index) => character === b[index] || isAscii(character) !== isAscii(b[index]))
  );
}
