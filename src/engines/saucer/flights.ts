import type { SaucerEvent } from "./events";
import { type Motion, motionOf, moved, type Place } from "./motion";
import { MISSILE_SECONDS } from "./rules";
import type { SaucerTrace } from "./simulate";
import { wholePart } from "./timer";

/** A straight flight, from a place at a velocity. */
export interface Leg extends Motion {
  readonly seconds: number;
}

/** The saucer's flight from appearing to leaving. */
export type Visit = readonly [Leg, ...Leg[]];

interface Shot extends Leg {
  readonly aimed: boolean;
}

export function visitsIn(trace: SaucerTrace): Visit[] {
  const changes = trace.events.filter(({ type }) => type === "appear" || type === "turn" || type === "leave");
  const visits: [Leg, ...Leg[]][] = [];
  for (const [index, change] of changes.entries()) {
    const leg = legFrom(change, changes[index + 1]?.time ?? endOf(trace));
    if (change.type === "appear") visits.push([leg]);
    if (change.type === "turn") visits.at(-1)?.push(leg);
  }
  return visits;
}

export function shotsIn(trace: SaucerTrace): Shot[] {
  return trace.events
    .filter((event) => event.type === "fire")
    .map((fire) => ({
      ...legFrom(fire, Math.min(fire.time + MISSILE_SECONDS, endOf(trace))),
      aimed: fire.aimed,
    }));
}

/** Where the saucer is once this share of its visit has passed. */
export function placeDuring(visit: Visit, share: number): Place {
  let remaining = share * visit.reduce((sum, { seconds }) => sum + seconds, 0);
  let place: Place = visit[0];
  for (const leg of visit) {
    if (remaining > 0) place = moved(leg, Math.min(remaining, leg.seconds));
    remaining -= leg.seconds;
  }
  return { x: place.x, y: place.y };
}

function legFrom(start: SaucerEvent, endTime: number): Leg {
  return { ...motionOf(start), seconds: endTime - start.time };
}

/** Only whole steps run. */
function endOf({ seconds, step }: SaucerTrace): number {
  return wholePart(seconds / step) * step;
}
