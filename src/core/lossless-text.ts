// Output is held as a string in which each byte that is not valid UTF-8 stands as one of the lone
// surrogates U+DC80 to U+DCFF. Ordinary decoding would merge them all into U+FFFD: a false pass.
import { isUtf8 } from "node:buffer";

const RAW_BYTE_BASE = 0xdc00;
const LONE_SURROGATE = /\p{Surrogate}/gu;

export function textFromBytes(bytes: Uint8Array): string {
  const buffer = asBuffer(bytes);
  if (isUtf8(buffer)) return buffer.toString();
  return buffer.toString("latin1").replace(/[\x80-\xff][\x80-\xbf]{0,3}/g, (run) => {
    const sequence = Buffer.from(run, "latin1");
    const validLength = [2, 3, 4].find((length) => isUtf8(sequence.subarray(0, length))) ?? 0;
    return sequence.toString("utf8", 0, validLength) + rawBytes([...sequence.subarray(validLength)]);
  });
}

/** A lone surrogate becomes the three bytes that WTF-8 gives it. */
export function textFromString(value: string): string {
  if (value.isWellFormed()) return value;
  return value.replace(LONE_SURROGATE, (surrogate) => {
    const code = surrogate.charCodeAt(0);
    return rawBytes([0xe0 | (code >> 12), 0x80 | ((code >> 6) & 0x3f), 0x80 | (code & 0x3f)]);
  });
}

export function textToBytes(text: string): Buffer {
  if (text.isWellFormed()) return Buffer.from(text);
  const pieces = text.split(/(\p{Surrogate}+)/u).map((piece, index) => {
    if (index % 2 === 0) return Buffer.from(piece);
    // Latin-1 keeps each unit's low byte, which is the raw byte.
    return Buffer.from(piece.replace(/[^\udc80-\udcff]/g, textFromString), "latin1");
  });
  return Buffer.concat(pieces);
}

/** The byte that a code point stands for, if it stands for one. */
export function rawByteOf(codePoint: number): number | undefined {
  return codePoint >= 0xdc80 && codePoint <= 0xdcff ? codePoint - RAW_BYTE_BASE : undefined;
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function rawBytes(bytes: readonly number[]): string {
  return String.fromCharCode(...bytes.map((byte) => RAW_BYTE_BASE + byte));
}
