import { each, flatMapped, type Pieces } from "../pieces";
import { element, escaped, openingTag, text } from "./elements";
import { COLOURS, FONT_FAMILY, FONT_SIZE } from "./theme";

const WIDTH = 880;
const MARGIN = 32;

/** The room for a picture's body. It extends as far down as the body needs. */
export const BODY = { left: MARGIN, right: WIDTH - MARGIN, top: 92 } as const;

export interface Picture {
  readonly title: string;
  readonly subtitle: string;
  /** Its elements, in layers from the back to the front. */
  readonly layers: readonly Iterable<string>[];
  /** Where the body ends. */
  readonly bottom: number;
}

/** A whole SVG file. It has its own background, so that it reads on light and dark pages. */
export function* picture({ title, subtitle, layers, bottom }: Picture): Pieces {
  const size = { width: WIDTH, height: Math.ceil(bottom + MARGIN) };
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    ...size,
    viewBox: `0 0 ${size.width} ${size.height}`,
    role: "img",
    fill: COLOURS.ink,
    "font-family": FONT_FAMILY,
    "font-size": FONT_SIZE,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  const heading = [
    `<title>${escaped(`${title} (${subtitle})`)}</title>`,
    element("rect", { ...size, rx: 14, fill: COLOURS.background }),
    text(title, { x: MARGIN, y: 46 }, { "font-size": 20, "font-weight": "bold" }),
    text(subtitle, { x: MARGIN, y: 69 }, { fill: COLOURS.muted }),
  ];
  const parts = [[openingTag("svg", root)], heading, ...layers, ["</svg>"]];
  yield* flatMapped(parts, (lines) => each(lines, (line) => `${line}\n`));
}
