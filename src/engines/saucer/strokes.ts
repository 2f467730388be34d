import type { Leg } from "./flights";
import { type Place, SCREEN_SIZE } from "./motion";

type Stroke = readonly [from: Place, to: Place];

/** Anything briefer is rounding error, or a leg that starts on the edge it leaves by. */
const MIN_SECONDS = 1e-9;

/** The leg as it is seen on the screen: a new stroke starts wherever it wraps. */
export function strokesOf(leg: Leg): Stroke[] {
  const { dx, dy } = leg;
  const strokes: Stroke[] = [];
  let from: Place = { x: leg.x, y: leg.y };
  // A level leg retraces itself after one lap, and a long step can make millions of laps.
  let remaining = dy === 0 ? Math.min(leg.seconds, SCREEN_SIZE / Math.abs(dx)) : leg.seconds;
  while (remaining > MIN_SECONDS) {
    const toSide = secondsToEdge(from.x, dx);
    const toTopOrBottom = secondsToEdge(from.y, dy);
    const seconds = Math.min(remaining, toSide, toTopOrBottom);
    const to = { x: from.x + dx * seconds, y: from.y + dy * seconds };
    if (seconds > MIN_SECONDS) strokes.push([from, to]);

    from = {
      x: seconds === toSide ? edgeBehind(dx) : to.x,
      y: seconds === toTopOrBottom ? edgeBehind(dy) : to.y,
    };
    remaining -= seconds;
  }
  return strokes;
}

function secondsToEdge(coordinate: number, speed: number): number {
  if (speed === 0) return Infinity;
  return (speed > 0 ? SCREEN_SIZE - coordinate : coordinate) / Math.abs(speed);
}

function edgeBehind(speed: number): number {
  return speed > 0 ? 0 : SCREEN_SIZE;
}
