import { element, group, path, type Pixel, text } from "./elements";
import { BODY } from "./picture";
import { CHARACTER_WIDTH, COLOURS } from "./theme";

const TICK_GAP = 10;
const NAME_ROOM = 24;
const ROOM_BELOW = 46;

export interface Axis {
  readonly name: string;
  /** The values at the left and right edges, or at the top and bottom. */
  readonly edges: readonly [number, number];
  readonly ticks: readonly number[];
}

interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export interface Plot {
  /** The panel, its grid and the labels of both axes. */
  readonly backdrop: readonly string[];
  /** Where the labels under the panel end. */
  readonly bottom: number;
  readonly pixelAt: (x: number, y: number) => Pixel;
}

/** Where a plot can start, and leave room on its left for these ticks. */
export function leftOfPlot(ticks: readonly number[]): number {
  const longest = ticks.reduce((length, tick) => Math.max(length, String(tick).length), 0);
  return BODY.left + NAME_ROOM + Math.ceil(longest * CHARACTER_WIDTH) + TICK_GAP;
}

export function plot(box: Box, across: Axis, down: Axis): Plot {
  const { left, right, top, bottom } = box;
  const xOf = scale(across, left, right);
  const yOf = scale(down, top, bottom);
  const gridLines = [
    ...across.ticks.map(xOf).map((x) =>
      path([
        [
          { x, y: top },
          { x, y: bottom },
        ],
      ]),
    ),
    ...down.ticks.map(yOf).map((y) =>
      path([
        [
          { x: left, y },
          { x: right, y },
        ],
      ]),
    ),
  ];
  const backdrop = [
    element("rect", { x: left, y: top, width: right - left, height: bottom - top, fill: COLOURS.panel }),
    group({ stroke: COLOURS.grid }, gridLines),
    group({ fill: COLOURS.muted, "text-anchor": "middle" }, [
      ...across.ticks.map((tick) => text(String(tick), { x: xOf(tick), y: bottom + 22 })),
      text(across.name, { x: (left + right) / 2, y: bottom + ROOM_BELOW - 3 }),
      text(down.name, { x: -(top + bottom) / 2, y: BODY.left + 10 }, { transform: "rotate(-90)" }),
    ]),
    group(
      { fill: COLOURS.muted, "text-anchor": "end" },
      down.ticks.map((tick) => text(String(tick), { x: left - TICK_GAP, y: yOf(tick) + 4 })),
    ),
  ];
  return { backdrop, bottom: bottom + ROOM_BELOW, pixelAt: (x, y) => ({ x: xOf(x), y: yOf(y) }) };
}

function scale({ edges: [first, last] }: Axis, start: number, end: number): (value: number) => number {
  return (value) => start + ((value - first) / (last - first)) * (end - start);
}
