import { createColors } from "picocolors";
import { groupBy } from "../core/group-by";
import { rawByteOf } from "../core/lossless-text";

/** How a report is to look where it is going. */
export interface Style {
  readonly colors: ReturnType<typeof createColors>;
  /** What the reader types to run us. */
  readonly command: string;
}

export function createStyle(useColour: boolean, command: string): Style {
  return { colors: createColors(useColour), command };
}

/** For a report that is saved to a file. */
export const PLAIN = createStyle(false, "assay");

/** A command for the reader to type, with its arguments quoted for their shell. */
export function commandLine(style: Style, ...words: string[]): string {
  return style.colors.bold([style.command, ...words.map(quoted)].join(" "));
}

export function quoted(word: string): string {
  if (/^[\p{L}\p{N}_./:=@%+,-][\p{L}\p{N}_./:=@%+,~-]*$/u.test(word)) return word;
  const text = harmless(word);
  return process.platform === "win32"
    ? `"${text.replaceAll('"', '""')}"`
    : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** What to type next, and why. */
export interface Step {
  readonly advice: string;
  readonly words: readonly string[];
}

export function stepLines(steps: readonly Step[], style: Style): string[] {
  return steps.map(({ advice, words }) => `${advice}: ${commandLine(style, ...words)}`);
}

const DRIVES_A_TERMINAL =
  /(?!\t)[\p{Cc}\p{Surrogate}\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufffe\uffff]/gu;

/** Spells out the characters that could drive a terminal or hide on it. The result is one line. */
export function harmless(text: string): string {
  return text.replace(DRIVES_A_TERMINAL, (character) => `<${codeOf(character.charCodeAt(0))}>`);
}

export function harmlessLines(text: string): string[] {
  return text.split(/\r?\n/).map(harmless);
}

export function codeOf(codePoint: number): string {
  const byte = rawByteOf(codePoint);
  const hex = (byte ?? codePoint).toString(16).toUpperCase();
  return byte === undefined ? `U+${hex.padStart(4, "0")}` : `0x${hex}`;
}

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

/** JSON that is safe on a terminal, and still means the same when pasted into code. */
export function pasteable(json: string): string {
  return json.replace(
    DRIVES_A_TERMINAL,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Such as "2 changed, 1 same", in the order of `kinds`. */
export function countsByKind(items: readonly string[], kinds: readonly string[]): string {
  const groups = groupBy(items, (item) => item);
  const present = kinds.filter((kind) => groups.has(kind));
  return present.map((kind) => `${grouped(groups.get(kind)?.length ?? 0)} ${kind}`).join(", ");
}

const MAX_LISTED = 12;

/** Such as `3` and `7-9`, for sorted lines. */
export function rangesOf(lines: readonly number[]): string[] {
  const starts = lines.filter((line) => !lines.includes(line - 1));
  const ends = lines.filter((line) => !lines.includes(line + 1));
  return starts.map((start, index) => (start === ends[index] ? String(start) : `${start}-${ends[index]}`));
}

export function abridged(items: readonly string[]): string[] {
  return items.length <= MAX_LISTED
    ? [...items]
    : [...items.slice(0, MAX_LISTED), `and ${items.length - MAX_LISTED} more`];
}
