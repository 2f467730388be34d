import { BODY } from "../common/svg/picture";
import { leftOfPlot, type Plot, plot } from "../common/svg/plot";
import { type Range, rangeOf, roundStep, ticksIn } from "../common/svg/range";
import type { Curve } from "./curve";
import { MAX_QUALITY, MIN_QUALITY } from "./rules";

const HEIGHT = 360;
const MAX_DAY_STEPS = 7;
const MAX_QUALITY_STEPS = 9;
/** Shares of each range left clear at both ends, so that no line runs along an edge. */
const PADDING = { days: 0.025, quality: 0.05 };

interface Chart extends Plot {
  /** The stretch that the lines cover. */
  readonly days: Range;
}

/** Axes that hold the usual range of quality, and any curve that lies outside it. */
export function chartFor(curves: readonly Curve[], dayCount: number): Chart {
  // A single day is given some width, so that it still has lines.
  const days = dayCount === 1 ? { least: -0.5, most: 0.5 } : { least: 0, most: dayCount - 1 };
  const dayTicks = ticksIn(days, wholeStep(days, MAX_DAY_STEPS));
  const quality = rangeOf([MIN_QUALITY, MAX_QUALITY, ...curves.flat()]);
  const qualityTicks = ticksIn(quality, wholeStep(quality, MAX_QUALITY_STEPS));

  const across = padded(days, PADDING.days);
  const up = padded(quality, PADDING.quality);
  const axes = plot(
    { left: leftOfPlot(qualityTicks), right: BODY.right, top: BODY.top, bottom: BODY.top + HEIGHT },
    { name: "day", edges: [across.least, across.most], ticks: dayTicks },
    { name: "quality", edges: [up.most, up.least], ticks: qualityTicks },
  );
  return { ...axes, days };
}

function wholeStep({ least, most }: Range, maxSteps: number): number {
  return Math.max(1, roundStep((most - least) / maxSteps));
}

function padded({ least, most }: Range, share: number): Range {
  const padding = (most - least) * share;
  return { least: least - padding, most: most + padding };
}
