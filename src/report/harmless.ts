// Users' text, made safe to show.
import { rawByteOf } from "../core/lossless-text";

const DRIVES_A_TERMINAL =
  /(?!\t)[\p{Cc}\p{Surrogate}\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufffe\uffff]/gu;

const TAKES_NO_ROOM = /(?<!\p{Extended_Pictographic}\P{L}?)\p{Default_Ignorable_Code_Point}/gu;

/** Spells out the characters that could drive a terminal or hide on it. The result is one line. */
export function harmless(text: string): string {
  return text.replace(DRIVES_A_TERMINAL, (character) => `<${codeOf(character.charCodeAt(0))}>`);
}

/** For the changed part of a line, where a character that takes no room may be all that differs. Those inside an emoji stay. */
export function withNothingHidden(text: string): string {
  return harmless(text).replace(TAKES_NO_ROOM, (character) => `<${codeOf(character.codePointAt(0) ?? 0)}>`);
}

export function harmlessLines(text: string): string[] {
  return text.split(/\r?\n/).map(harmless);
}

export function codeOf(codePoint: number): string {
  const byte = rawByteOf(codePoint);
  const hex = (byte ?? codePoint).toString(16).toUpperCase();
  return byte === undefined ? `U+${hex.padStart(4, "0")}` : `0x${hex}`;
}

/** JSON that is safe on a terminal, and still means the same when pasted into code. */
export function pasteable(json: string): string {
  return json.replace(
    DRIVES_A_TERMINAL,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
