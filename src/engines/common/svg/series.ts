import { type Pixel, polygon } from "./elements";
import { placed, type Shape } from "./shapes";
import { COLOURS } from "./theme";

/** Red is left out, to mean that something went wrong. */
const SERIES_COLOURS = ["blue", "amber", "green", "ink", "violet", "orange", "pink", "lime"] as const;

/** Seven shapes against eight colours, so that 56 series pass before a pair repeats. */
// prettier-ignore
const MARKERS: readonly Shape[] = [
  [[0, -7], [7, 0], [0, 7], [-7, 0]], // diamond
  [[-5, -5], [5, -5], [5, 5], [-5, 5]], // square
  [[0, -7], [7, 5], [-7, 5]], // triangle, up
  [[-3, -6], [3, -6], [7, 0], [3, 6], [-3, 6], [-7, 0]], // hexagon
  [[0, 7], [7, -5], [-7, -5]], // triangle, down
  [[0, -9], [3, -3], [9, 0], [3, 3], [0, 9], [-3, 3], [-9, 0], [-3, -3]], // star
  [[-6, -6], [6, -6], [2, 0], [6, 6], [-6, 6], [-2, 0]], // hourglass
];

export function seriesColour(index: number): string {
  return COLOURS[SERIES_COLOURS[index % SERIES_COLOURS.length] as keyof typeof COLOURS];
}

export function seriesMarker(index: number, centre: Pixel): string {
  const corners = placed(MARKERS[index % MARKERS.length] as Shape, centre);
  return polygon(corners, { fill: seriesColour(index), stroke: COLOURS.background });
}
