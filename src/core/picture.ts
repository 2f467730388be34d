import { asBuffer } from "./lossless-text";
import type { Output } from "./outputs";

export interface Picture {
  readonly type: "image/svg+xml" | "image/png" | "image/jpeg";
  readonly bytes: Buffer;
}

const SVG_START = /^\s*(?:(?:<\?[^>]*>|<!--(?:[^-]|-[^-])*-->|<!DOCTYPE[^>]*>)\s*)*<svg[\s>/]/i;

/** The longer side of an SVG that has only a shape, in pixels. */
const SVG_SIDE = { least: 480, most: 4000 };
/** One with no shape either is drawn as it would be in a browser's window. */
const WINDOW = { width: 1600, height: 1200 };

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
    .replace(/<svg(?![^>]*\sxmlns=)/, '<svg xmlns="http://www.w3.org/2000/svg"')
    .replace(/<svg\b(?:[^>"']|"[^"]*"|'[^']*')*/, withOwnSize);
  return { type: "image/svg+xml", bytes: Buffer.from(svg) };
}

/** As an image, an SVG that leaves its size to the page around it would be drawn at 300 × 150. */
function withOwnSize(given: string): string {
  const tag = given.replace(/\s(?:width|height)\s*=\s*(["'])\s*(?:[\d.]+%|auto)\s*\1/g, "");
  const lacking = (["width", "height"] as const).filter((name) => !new RegExp(`\\s${name}\\s*=`).test(tag));
  const [, , width = 0, height = 0] =
    /\sviewBox\s*=\s*["']\s*([^"']*)/
      .exec(tag)?.[1]
      ?.split(/[\s,]+/)
      .map(Number) ?? [];
  const hasShape = width > 0 && height > 0;
  // A browser works out the other side from the shape.
  if (hasShape && lacking.length < 2) return tag;
  const longer = Math.max(width, height);
  const scale = Math.min(Math.max(longer, SVG_SIDE.least), SVG_SIDE.most) / longer;
  const size = hasShape ? { width: width * scale, height: height * scale } : WINDOW;
  return tag.replace("<svg", `<svg${lacking.map((name) => ` ${name}="${Math.ceil(size[name])}"`).join("")}`);
}
