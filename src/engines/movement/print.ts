import { fixed } from "../common/decimals";
import { eventsAsJson } from "../common/event-json";
import { each, whole, type Pieces } from "../common/pieces";
import type { Point } from "./geometry";
import type { MovementEvent, MovementLog, RunningLog } from "./script";

/** The log as text: a heading that names the rule set, then a line for each event. */
export function printLog(log: MovementLog): string {
  return whole(logLines(log));
}

export function* logLines({ rules, players, events }: RunningLog): Pieces {
  yield `Movement, ${rules} rules, ${players} ${players === 1 ? "player" : "players"}\n`;
  const count = yield* each(events, (event) => `${printEvent(event)}\n`);
  if (count === 0) yield "Nothing happened.\n";
}

export function printLogJson({ rules, players, events }: RunningLog): Pieces {
  return eventsAsJson({ rules, players }, events);
}

function printEvent(event: MovementEvent): string {
  const stage = [`turn ${event.turn}`, `player ${event.player}`, event.phase.padEnd(12)];
  if (event.type === "phase") return [...stage, "begins"].join("  ");

  const target = event.type === "distance" && event.target !== null ? `${event.target} ` : "";
  return [
    ...stage,
    event.type.padEnd(8),
    `${event.model} ${printPoint(event.from)} to ${target}${printPoint(event.to)}`,
    `distance ${fixed(event.distance)}`,
    `direction ${event.direction ?? "none"}`,
    `climb ${fixed(event.climb)}`,
    `used ${fixed(event.used)}`,
    `left ${fixed(event.left)}`,
  ].join("  ");
}

function printPoint(point: Point): string {
  return `(${point.map(fixed).join(", ")})`;
}
