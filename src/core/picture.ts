import { asBuffer } from "./lossless-text";
import type { Output } from "./outputs";

export interface Picture {
  readonly type: "image/svg+xml" | "image/png" | "image/jpeg";
  readonly bytes: Buffer;
}

const SVG_START = /^\s*(?:(?:<\?[^>]*>|<!--(?:[^-]|-[^-])*-->|<!DOCTYPE[^>]*>)\s*)*<svg[\s>/]/i;

/** Goes by the contents, since `extension` is optional. */
export function pictureIn(output: Output): Picture | undefined {
  if (output.kind === "text" && !SVG_START.test(output.text.slice(0, 4096))) return undefined;
  const bytes = output.kind === "text" ? Buffer.from(output.text) : asBuffer(output.bytes);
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
