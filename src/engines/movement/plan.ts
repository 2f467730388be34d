import { BODY } from "../common/svg/picture";
import { type Axis, leftOfPlot, type Plot, plot } from "../common/svg/plot";
import { type Range, rangeOf, roundStep, ticksIn } from "../common/svg/range";
import type { Point } from "./geometry";

export const PLAN_RIGHT = 580;
/** How much more ground is shown than the points cover. */
const ZOOM_OUT = 1.2;
const MIN_SPAN = 1;

/** A square view from above that holds every point, with one scale for both axes. */
export function planAround(points: readonly Point[]): Plot {
  const shown: readonly Point[] = points.length > 0 ? points : [[0, 0, 0]];
  const east = rangeOf(shown.map(([x]) => x));
  const south = rangeOf(shown.map(([, y]) => y));
  const span = Math.max(east.most - east.least, south.most - south.least, MIN_SPAN) * ZOOM_OUT;
  const step = roundStep(span / maxSteps(east));

  const across = centredAxis("X (east)", east, span, step);
  const down = centredAxis("Y (south)", south, span, step);
  const left = leftOfPlot(down.ticks);
  return plot({ left, right: PLAN_RIGHT, top: BODY.top, bottom: BODY.top + PLAN_RIGHT - left }, across, down);
}

/** Long numbers need more room between them. */
function maxSteps({ least, most }: Range): number {
  return Math.max(-least, most) < 100 ? 8 : 4;
}

function centredAxis(name: string, range: Range, span: number, step: number): Axis {
  const least = (range.least + range.most - span) / 2;
  const most = least + span;
  return { name, edges: [least, most], ticks: ticksIn({ least, most }, step) };
}
