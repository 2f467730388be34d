import { asBuffer } from "./lossless-text";
import type { Outcome } from "./outcome";

export interface Picture {
  readonly type: "image/svg+xml" | "image/png" | "image/jpeg";
  readonly bytes: Buffer;
}

const MAX_BYTES = 8 * 1024 * 1024;
const SVG_START = /^\s*(?:(?:<\?[^>]*>|<!--(?:[^-]|-[^-])*-->|<!DOCTYPE[^>]*>)\s*)*<svg[\s>/]/i;

/** Goes by the contents, since `extension` is optional. */
export function pictureIn(outcome: Outcome): Picture | undefined {
  if (outcome.kind === "crashed") return undefined;
  if ((outcome.kind === "text" ? outcome.text : outcome.bytes).length > MAX_BYTES) return undefined;
  const bytes = outcome.kind === "text" ? Buffer.from(outcome.text) : asBuffer(outcome.bytes);
  const mark = bytes.toString("hex", 0, 4);
  if (mark === "89504e47") return { type: "image/png", bytes };
  if (mark.startsWith("ffd8ff")) return { type: "image/jpeg", bytes };
  if (!SVG_START.test(bytes.toString("utf8", 0, 4096))) return undefined;
  // Inside a page an SVG needs no namespace, but as an image it does.
  const svg = bytes
    .toString()
    .trimStart()
    .replace(/<svg(?![^>]*\sxmlns=)/, '<svg xmlns="http://www.w3.org/2000/svg"');
  return { type: "image/svg+xml", bytes: Buffer.from(svg) };
}
