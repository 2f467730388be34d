import { each, flatMapped, type Pieces } from "../common/pieces";
import { type Attributes, path, type Pixel } from "../common/svg/elements";
import { counted } from "../common/svg/labels";
import { legend, type LegendEntry } from "../common/svg/legend";
import { BODY, picture } from "../common/svg/picture";
import { midpoint } from "../common/svg/shapes";
import { COLOURS } from "../common/svg/theme";
import { type Leg, placeDuring, shotsIn, type Visit, visitsIn } from "./flights";
import type { Place } from "./motion";
import { printSettings } from "./print";
import { SHIP_AT_REST } from "./rules";
import { clearOfEdges, SCREEN_RIGHT, screenPlot } from "./screen";
import type { SaucerTrace } from "./simulate";
import { drawSaucer, drawShip, drawShot, type Line } from "./sprites";
import { strokesOf } from "./strokes";

/** How far through a visit its saucer is drawn: usually between the screen's side and the ship. */
const OUTLINE_SHARE = 1 / 4;

const RIGHTWARD: Attributes = { fill: "none", stroke: COLOURS.blue, "stroke-width": 2 };
const LEFTWARD: Attributes = { ...RIGHTWARD, stroke: COLOURS.green };
const AIMED: Attributes = { fill: "none", stroke: COLOURS.amber, "stroke-width": 1.5 };
const RANDOM: Attributes = { fill: "none", stroke: COLOURS.muted };

/** The screen, with every path and shot of the run. */
export function drawTrace(trace: SaucerTrace): Pieces {
  const screen = screenPlot();
  const pixelOf = ({ x, y }: Place): Pixel => screen.pixelAt(x, y);
  const linesOf = (leg: Leg): Line[] => strokesOf(leg).map(([from, to]) => [pixelOf(from), pixelOf(to)]);

  const visits = visitsIn(trace);
  const shots = shotsIn(trace);
  const hits = trace.events.filter(({ type }) => type === "ship-hit").length;
  const rightward = visits.filter(isRightward).length;
  const aimed = shots.filter((shot) => shot.aimed).length;
  const entries = [
    saucerEntry("Saucer, rightward", rightward, RIGHTWARD),
    saucerEntry("Saucer, leftward", visits.length - rightward, LEFTWARD),
    shotEntry("Aimed at the ship", aimed, AIMED),
    shotEntry("Fired at random", shots.length - aimed, RANDOM),
    shipEntry(hits),
  ];
  return picture({
    title: "Saucer: paths and shots",
    subtitle: printSettings(trace),
    layers: [
      screen.backdrop,
      flatMapped(shots, (shot) => drawShot(pixelOf(shot), linesOf(shot), shot.aimed ? AIMED : RANDOM)),
      each(visits, (visit) => path(visit.flatMap(linesOf), styleOf(visit))),
      flatMapped(visits, (visit) =>
        drawSaucer(pixelOf(clearOfEdges(placeDuring(visit, OUTLINE_SHARE))), 4.5, styleOf(visit)),
      ),
      drawShip(pixelOf(SHIP_AT_REST), hits),
      legend(entries, { x: SCREEN_RIGHT + 36, y: BODY.top }).elements,
    ],
    bottom: screen.bottom,
  });
}

function isRightward([firstLeg]: Visit): boolean {
  return firstLeg.dx > 0;
}

function styleOf(visit: Visit): Attributes {
  return isRightward(visit) ? RIGHTWARD : LEFTWARD;
}

function saucerEntry(label: string, visits: number, style: Attributes): LegendEntry {
  return {
    label,
    note: counted(visits, "visit"),
    sample: (from, to) => drawSaucer(midpoint(from, to), 3, style),
  };
}

function shotEntry(label: string, shots: number, style: Attributes): LegendEntry {
  return { label, note: counted(shots, "shot"), sample: (from, to) => drawShot(from, [[from, to]], style) };
}

function shipEntry(hits: number): LegendEntry {
  return {
    label: "Ship",
    note: counted(hits, "hit"),
    sample: (from, to) => drawShip(midpoint(from, to), hits),
  };
}
