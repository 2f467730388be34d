// Numbers, lists and paragraphs, as every report writes them.
import { groupBy } from "../core/group-by";

const MAX_IN_A_SENTENCE = 12;
const MAX_LINES = 100;

export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => (line === "" ? line : `  ${line}`));
}

/** Joins blocks of lines, with a blank line between those that are not empty. */
export function paragraphs(...blocks: (readonly string[])[]): string {
  return blocks
    .filter((block) => block.length > 0)
    .map((block) => `${block.join("\n")}\n`)
    .join("\n");
}

/** Such as "2 changed, 1 same", in the order of `kinds`. */
export function countsByKind(items: readonly string[], kinds: readonly string[]): string {
  const groups = groupBy(items, (item) => item);
  const present = kinds.filter((kind) => groups.has(kind));
  return present.map((kind) => `${grouped(groups.get(kind)?.length ?? 0)} ${kind}`).join(", ");
}

/** The first and the last of each unbroken run, for sorted lines. */
export function spansOf(lines: readonly number[]): [first: number, last: number][] {
  const all = new Set(lines);
  const ends = lines.filter((line) => !all.has(line + 1));
  return lines.filter((line) => !all.has(line - 1)).map((first, index) => [first, ends[index] ?? first]);
}

/** Such as `3` and `7-9`, for sorted lines. */
export function rangesOf(lines: readonly number[]): string[] {
  return spansOf(lines).map(([first, last]) => (first === last ? String(first) : `${first}-${last}`));
}

export function abridged(items: readonly string[]): string[] {
  return items.length <= MAX_IN_A_SENTENCE
    ? [...items]
    : [...items.slice(0, MAX_IN_A_SENTENCE), `and ${items.length - MAX_IN_A_SENTENCE} more`];
}

export function bounded(lines: readonly string[], most = MAX_LINES): string[] {
  const rest = lines.length - most;
  return [...lines.slice(0, most), ...(rest > 0 ? [`… and ${grouped(rest)} more`] : [])];
}
