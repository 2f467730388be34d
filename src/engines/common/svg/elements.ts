import { rounded } from "../decimals";

export type Attributes = Readonly<Record<string, string | number>>;

/** A place in the picture, in pixels from its top left corner. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** XML forbids most of these even as character references, and a line break would split an element. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

export function escaped(content: string): string {
  return content
    .replaceAll("\t", " ")
    .replace(UNWRITABLE, "\uFFFD")
    .replace(/[&<>"]/g, (character) => ENTITIES[character] as string);
}

export function element(name: string, attributes: Attributes): string {
  return `<${tag(name, attributes)}/>`;
}

export function openingTag(name: string, attributes: Attributes): string {
  return `<${tag(name, attributes)}>`;
}

/** Children that share a style, each on its own line so that a diff shows which one changed. */
export function group(style: Attributes, children: readonly string[]): string {
  return [openingTag("g", style), ...children, "</g>"].join("\n");
}

/** `y` is the baseline. */
export function text(content: string, { x, y }: Pixel, style: Attributes = {}): string {
  return `<${tag("text", { x, y, ...style })}>${escaped(content)}</text>`;
}

export function dot({ x, y }: Pixel, radius: number, style: Attributes = {}): string {
  return element("circle", { cx: x, cy: y, r: radius, ...style });
}

/** One element that draws any number of separate lines, each through its own pixels. */
export function path(lines: readonly (readonly Pixel[])[], style: Attributes = {}): string {
  return element("path", { d: lines.map((line) => `M${coordinates(line)}`).join(" "), ...style });
}

export function polygon(corners: readonly Pixel[], style: Attributes = {}): string {
  return element("polygon", { points: coordinates(corners), ...style });
}

function coordinates(pixels: readonly Pixel[]): string {
  return pixels.map(({ x, y }) => `${rounded(x)},${rounded(y)}`).join(" ");
}

function tag(name: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => `${key}="${typeof value === "number" ? rounded(value) : escaped(value)}"`,
  );
  return [name, ...pairs].join(" ");
}
