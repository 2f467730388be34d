import { fixed, rounded } from "../common/decimals";
import { eventsAsJson } from "../common/event-json";
import { each, whole, type Pieces } from "../common/pieces";
import type { SaucerEvent } from "./events";
import { wrapped, type Place } from "./motion";
import type { SaucerSettings } from "./settings";
import type { SaucerTrace } from "./simulate";

/** The trace as text: a heading, then a line for each event. */
export function printTrace(trace: SaucerTrace): string {
  return whole(traceLines(trace));
}

export function* traceLines({ events, ...settings }: SaucerTrace): Pieces {
  const heading = `Saucer, ${printSettings(settings)}`;
  yield `${heading}\n${events.length === 0 ? "Nothing happened.\n" : ""}`;
  yield* each(events, (event) => `${printEvent(event)}\n`);
}

export function printSettings({ rules, seed, seconds, step, steps = [step] }: SaucerSettings): string {
  return `${rules} rules, seed ${seed}, ${brief(seconds)} s in steps of ${steps.map(brief).join(", ")} s`;
}

export function printTraceJson({ events, ...settings }: SaucerTrace): Pieces {
  return eventsAsJson(
    { ...settings, seconds: brief(settings.seconds), step: brief(settings.step) },
    events,
    (event) =>
      event.type === "position"
        ? { ...onScreen(event), missiles: event.missiles.map(onScreen) }
        : onScreen(event),
  );
}

function printEvent(event: SaucerEvent): string {
  const when = `${fixed(event.time).padStart(8)}  ${event.type.padEnd(12)}`;
  const velocity = `velocity (${fixed(event.dx)}, ${fixed(event.dy)})`;
  return [when, `at ${printPlace(event)}`, velocity, ...details(event)].join("  ");
}

function details(event: SaucerEvent): string[] {
  switch (event.type) {
    case "turn":
      return [event.course];
    case "fire":
      return [event.aimed ? "aimed" : "random"];
    case "ship-back":
      return [`angle ${fixed(event.angle)}`, `scale ${fixed(event.scale)}`];
    case "position":
      return [...event.missiles.map((each) => `missile ${printPlace(each)}`), ...shipNote(event.shipScale)];
    default:
      return [];
  }
}

function shipNote(scale: number | null): string[] {
  if (scale === null) return ["no ship"];
  return rounded(scale) === 1 ? [] : [`ship scale ${fixed(scale)}`];
}

function printPlace(place: Place): string {
  const { x, y } = onScreen(place);
  return `(${fixed(x)}, ${fixed(y)})`;
}

/** 1023.9996 rounds to 1024, which is off the screen. */
function onScreen<Body extends Place>(body: Body): Body {
  return { ...body, x: wrapped(rounded(body.x)), y: wrapped(rounded(body.y)) };
}

/** Settings keep six places, enough for the shortest step. */
function brief(setting: number): number {
  return Number(setting.toFixed(6));
}
