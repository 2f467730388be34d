import { splitLines } from "../../../core/diff/line-diff";

interface Tolerance {
  readonly absolute: number;
  readonly relative: number;
  /** Lines are cut here, and their fields compared without the spaces around them. */
  readonly separator?: string;
}

const IN_A_NUMBER = /[\d.eE+-]/;
const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;

/** The received text, with each line whose numbers are near enough put back to the expected one. */
export function forgiven(expected: string, received: string, tolerance: Tolerance): string {
  if (tolerance.absolute === 0 && tolerance.relative === 0) return received;
  const { separator } = tolerance;
  const fieldsOf = (line: string): string[] =>
    separator
      ? (separator === "None" ? line.trim().split(/\s+/) : line.split(separator)).map((field) => field.trim())
      : [line];
  const expectedLines = splitLines(expected);
  return splitLines(received)
    .map((line, index) => {
      const wanted = expectedLines[index] ?? line;
      const [old, now] = [fieldsOf(wanted), fieldsOf(line)];
      return old.length === now.length && old.every((field, at) => isNear(field, now[at] ?? "", tolerance))
        ? wanted
        : line;
    })
    .join("");
}

/** Each difference must lie inside a number. A date such as 2024-03-05 reads as one word, which is none. */
function isNear(expected: string, received: string, { absolute, relative }: Tolerance): boolean {
  for (let [wanted, got] = [expected, received]; wanted !== got;) {
    let at = 0;
    while (wanted[at] === got[at]) at++;
    const [old, now] = [wordAround(wanted, at), wordAround(got, at)];
    const limit = Math.max(absolute, relative * Math.abs(Number(old.word)));
    if (!NUMBER.test(old.word) || !NUMBER.test(now.word) || !Number.isFinite(limit)) return false;
    if (!(Math.abs(Number(old.word) - Number(now.word)) <= limit)) return false;
    [wanted, got] = [old.rest, now.rest];
  }
  return true;
}

/** The characters around a place that could be one number: at most one point, and one exponent. */
function wordAround(line: string, at: number): { word: string; rest: string } {
  const used = new Set<string>();
  const fits = (character = ""): boolean =>
    IN_A_NUMBER.test(character) &&
    (/[\d+-]/.test(character) || used.size < used.add(character.toLowerCase()).size);
  let [start, end] = [at, at];
  while (fits(line[start - 1])) start--;
  while (fits(line[end])) end++;
  return { word: line.slice(start, end), rest: line.slice(end) };
}
