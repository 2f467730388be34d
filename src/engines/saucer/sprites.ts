import { type Attributes, dot, path, type Pixel, polygon } from "../common/svg/elements";
import { arrowhead, placed } from "../common/svg/shapes";
import { COLOURS } from "../common/svg/theme";
import { SAUCER, SAUCER_SILHOUETTE, SHIP } from "./outlines";
import { HIT_DISTANCE } from "./rules";
import { PIXELS_PER_UNIT } from "./screen";

export type Line = readonly [from: Pixel, to: Pixel];

export function drawSaucer(centre: Pixel, scale: number, style: Attributes): string[] {
  return [
    polygon(placed(SAUCER_SILHOUETTE, centre, scale), { fill: COLOURS.background }),
    path([placed(SAUCER, centre, scale)], style),
  ];
}

export function drawShot(origin: Pixel, lines: readonly Line[], style: Attributes): string[] {
  const head = lines.slice(-1).flatMap(([from, to]) => arrowhead(from, to, 6));
  return [dot(origin, 3.5, style), path([...lines, ...head], style)];
}

/** The ring is how near a missile must come. It is red if one did. */
export function drawShip(centre: Pixel, hits: number): string[] {
  const ring = {
    fill: COLOURS.background,
    stroke: hits > 0 ? COLOURS.red : COLOURS.border,
    "stroke-width": 2,
  };
  return [dot(centre, HIT_DISTANCE * PIXELS_PER_UNIT, ring), polygon(placed(SHIP, centre, 1.8))];
}
