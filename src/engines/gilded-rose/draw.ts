import type { Pieces } from "../common/pieces";
import { path, type Pixel } from "../common/svg/elements";
import { counted, countedAsDrawn, MAX_DRAWN } from "../common/svg/labels";
import { legend, type LegendEntry } from "../common/svg/legend";
import { BODY, picture } from "../common/svg/picture";
import type { Range } from "../common/svg/range";
import { seriesColour, seriesMarker } from "../common/svg/series";
import { midpoint } from "../common/svg/shapes";
import { chartFor } from "./chart";
import { cornersOf, type Curve, curveOf, qualityOn } from "./curve";
import type { Item, RuleSet } from "./rules";
import type { Day } from "./simulate";

/** Items take turns at these places along the chart, so that a line under another still shows its markers. */
const MARKER_PLACES = Array.from({ length: 30 }, (_, place) => place);
const TURNS = 8;

/** A chart of quality by day, with a line for each item. */
export function drawDays(days: readonly Day[], rules: RuleSet): Pieces {
  const stock = (days[0] as Day).items;
  const drawn = stock.slice(0, MAX_DRAWN);
  const curves = drawn.map((_, index) => curveOf(days, index));
  const chart = chartFor(curves, days.length);
  const pixelOn = (curve: Curve, day: number): Pixel => chart.pixelAt(day, qualityOn(curve, day));

  const lines = curves.map((curve, index) => {
    const bends = [chart.days.least, ...cornersOf(curve), chart.days.most];
    return drawLine(
      index,
      bends.map((day) => pixelOn(curve, day)),
    );
  });
  const markers = curves.flatMap((curve, index) =>
    markedDays(index, chart.days).map((day) => seriesMarker(index, pixelOn(curve, day))),
  );
  const key = legend(drawn.map(legendEntry), { x: BODY.left, y: chart.bottom + 18 }, 2);
  return picture({
    title: "Gilded Rose: quality by day",
    subtitle: `${rules} rules, ${countedAsDrawn(stock.length, "item")}, ${counted(days.length, "day")}`,
    layers: [chart.backdrop, lines, markers, key.elements],
    bottom: key.bottom,
  });
}

function drawLine(index: number, pixels: readonly Pixel[]): string {
  return path([pixels], { fill: "none", stroke: seriesColour(index), "stroke-width": 2 });
}

function markedDays(index: number, { least, most }: Range): number[] {
  const spacing = (most - least) / (MARKER_PLACES.length - 1);
  return MARKER_PLACES.filter((place) => place % TURNS === index % TURNS).map(
    (place) => least + place * spacing,
  );
}

/** The note tells apart items of the same name. */
function legendEntry({ name, sellIn, quality }: Item, index: number): LegendEntry {
  return {
    label: name,
    note: `sellIn ${sellIn}, quality ${quality}`,
    sample: (from, to) => [drawLine(index, [from, to]), seriesMarker(index, midpoint(from, to))],
  };
}
