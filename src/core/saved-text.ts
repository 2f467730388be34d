import { isUtf8 } from "node:buffer";
import { textFromBytes, textFromString } from "./lossless-text";

/** Reads a file that an editor may have given a BOM or saved as UTF-16. */
export function decodeSaved(bytes: Buffer): string {
  return decodeMarked(bytes) ?? textFromBytes(bytes);
}

/** A BOM is the editor's, unless the output has one too. */
export function decodeApproved(bytes: Buffer, output: string): string {
  const hasOwnMark = output.startsWith("\ufeff") && bytes.toString("hex", 0, 3) === "efbbbf";
  return hasOwnMark ? textFromBytes(bytes) : decodeSaved(bytes);
}

/** Reads a file that a person wrote, which may also be Windows-1252 or UTF-16 with no BOM. */
export function decodeTyped(bytes: Buffer): string {
  const marked = decodeMarked(bytes);
  if (marked?.isWellFormed()) return marked;
  const sample = bytes.subarray(0, 1024);
  const isUtf16 = sample.filter((byte) => byte === 0).length > sample.length / 8;
  if (!isUtf16 && isUtf8(bytes)) return bytes.toString();
  const { decode } = require("iconv-lite") as typeof import("iconv-lite");
  if (isUtf16) return decode(bytes, "utf16");
  return decode(bytes.subarray(marked === undefined ? 0 : 3), "windows-1252");
}

function decodeMarked(bytes: Buffer): string | undefined {
  const mark = bytes.toString("hex", 0, 3);
  if (mark === "efbbbf") return textFromBytes(bytes.subarray(3));
  if (bytes.length % 2 === 1) return undefined;
  if (mark.startsWith("fffe")) return textFromString(bytes.toString("utf16le", 2));
  if (mark.startsWith("feff")) return textFromString(Buffer.from(bytes).swap16().toString("utf16le", 2));
  return undefined;
}

export function withUnixLineEnds(text: string): string {
  return text.includes("\r\n") ? text.replaceAll("\r\n", "\n") : text;
}
