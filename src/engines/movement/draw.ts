import { each, flatMapped, type Pieces } from "../common/pieces";
import { dot, path, type Pixel } from "../common/svg/elements";
import { counted, countedAsDrawn, MAX_DRAWN } from "../common/svg/labels";
import { legend, type LegendEntry } from "../common/svg/legend";
import { BODY, picture } from "../common/svg/picture";
import { seriesColour, seriesMarker } from "../common/svg/series";
import { arrowhead, cross, midpoint } from "../common/svg/shapes";
import { COLOURS } from "../common/svg/theme";
import type { Point } from "./geometry";
import { PLAN_RIGHT, planAround } from "./plan";
import type { Model } from "./roster";
import type { MovementEvent, RunningLog } from "./script";
import type { Measurement } from "./skirmish";

type Move = Pick<Measurement, "from" | "to">;

/** What one model did, and what it was not allowed to. */
interface Route {
  readonly model: Model;
  readonly moves: Move[];
  readonly refused: Move[];
}

/** The models' paths seen from above, with refused moves marked. */
export function drawLog({ rules, models, events }: RunningLog): Pieces {
  const routes = routesOf(models.slice(0, MAX_DRAWN), events);
  const plan = planAround(routes.flatMap(pointsOf));
  const pixelOf = ([x, y]: Point): Pixel => plan.pixelAt(x, y);

  const refusals = routes.flatMap(({ refused }) => refused);
  const paths = flatMapped(routes, ({ moves }, index) =>
    flatMapped(moves, ({ from, to }) => drawMove(index, pixelOf(from), pixelOf(to))),
  );
  const entries = [...routes.map(modelEntry), refusalEntry(refusals.length)];
  const key = legend(entries, { x: PLAN_RIGHT + 28, y: BODY.top });
  return picture({
    title: "Movement: plan view",
    subtitle: `${rules} rules, ${countedAsDrawn(models.length, "model")}; a marker shows where a model starts`,
    // A refusal's band lies under the paths and its cross over them, since the same move may be allowed later.
    layers: [
      plan.backdrop,
      each(refusals, ({ from, to }) => drawRefusedBand(pixelOf(from), pixelOf(to))),
      paths,
      each(routes, ({ model }, index) => seriesMarker(index, pixelOf(model.position))),
      each(refusals, ({ to }) => drawRefusedCross(pixelOf(to))),
      key.elements,
    ],
    bottom: Math.max(plan.bottom, key.bottom),
  });
}

function routesOf(models: readonly Model[], events: Iterable<MovementEvent>): Route[] {
  const routes = new Map<string, Route>(
    models.map((model) => [model.name, { model, moves: [], refused: [] }]),
  );
  for (const event of events) {
    if (event.type === "move") routes.get(event.model)?.moves.push({ from: event.from, to: event.to });
    if (event.type === "refused") routes.get(event.model)?.refused.push({ from: event.from, to: event.to });
  }
  return [...routes.values()];
}

function pointsOf({ model, moves, refused }: Route): Point[] {
  return [model.position, ...[...moves, ...refused].map(({ to }) => to)];
}

function drawMove(index: number, from: Pixel, to: Pixel): string[] {
  const colour = seriesColour(index);
  return [
    path([[from, to], ...arrowhead(from, midpoint(from, to), 8)], {
      fill: "none",
      stroke: colour,
      "stroke-width": 2,
    }),
    dot(to, 4, { fill: colour }),
  ];
}

function drawRefusedBand(from: Pixel, to: Pixel): string {
  return path([[from, to]], { stroke: COLOURS.red, "stroke-width": 11, opacity: 0.3 });
}

function drawRefusedCross(target: Pixel): string {
  return path(cross(target, 7), { stroke: COLOURS.red, "stroke-width": 3 });
}

function modelEntry({ model, moves }: Route, index: number): LegendEntry {
  return {
    label: model.name,
    note: counted(moves.length, "move"),
    sample: (from, to) => [...drawMove(index, from, to), seriesMarker(index, from)],
  };
}

function refusalEntry(count: number): LegendEntry {
  return {
    label: "Refused",
    note: counted(count, "move"),
    sample: (from, to) => [drawRefusedBand(from, to), drawRefusedCross(to)],
  };
}
