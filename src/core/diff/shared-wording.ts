import { commonPrefixLength } from "./common-ends";

/** What all the changed lines have in common. */
export interface SharedWording {
  readonly position: "start" | "within";
  readonly text: string;
}

const MAX_LENGTH = 200;
const WORD = /\p{L}[\p{L}\p{N}]{2,}/gu;

/** `others` are unchanged lines: a word that nearly all of them have too tells nothing. */
export function sharedWording(
  changed: readonly string[],
  others: readonly string[],
): SharedWording | undefined {
  const first = changed[0]?.slice(0, MAX_LENGTH) ?? "";
  const start = sharedStart(first, changed);
  if (/\p{L}{2}/u.test(start)) return { position: "start", text: start };
  const word = first
    .match(WORD)
    ?.filter((candidate) => changed.every((line) => line.includes(candidate)))
    .find((candidate) => others.filter((line) => line.includes(candidate)).length <= others.length / 2);
  return word === undefined ? undefined : { position: "within", text: word };
}

function sharedStart(first: string, lines: readonly string[]): string {
  let start = first;
  for (const line of lines) {
    if (!line.startsWith(start)) start = start.slice(0, commonPrefixLength(start, line));
  }
  const endsMidWord = lines.some((line) => /[\p{L}\p{N}]/u.test(line.charAt(start.length)));
  const wholeWords = endsMidWord ? start.replace(/[\p{L}\p{N}]+$/u, "") : start;
  return wholeWords.replace(/[\s,;:=-]+$/, "").trim();
}
