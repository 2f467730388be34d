import { requireWithinLimit } from "../common/limits";
import type { Happening, SaucerEvent } from "./events";
import { motionOf, type Motion } from "./motion";
import { seededRandom } from "./random";
import { advance, NEW_WORLD, RULE_SETS, type Abilities, type World } from "./rules";
import { completeSettings, type SaucerSettings } from "./settings";
import { wholePart } from "./timer";

export interface SaucerTrace extends SaucerSettings {
  readonly events: readonly SaucerEvent[];
}

/** Runs the saucer. The same settings always give the same trace; bad ones throw an `InputError`. */
export function simulateSaucer(given: Partial<SaucerSettings> = {}): SaucerTrace {
  const settings = completeSettings(given);
  return { ...settings, events: traceEvents(RULE_SETS[settings.rules], settings) };
}

/** Runs a saucer with any abilities, including a mix that no rule set names. */
export function traceEvents(abilities: Abilities, settings: Omit<SaucerSettings, "rules">): SaucerEvent[] {
  const stepCount = settings.steps?.length ?? wholePart(settings.seconds / settings.step);
  requireWithinLimit(stepCount, "steps");

  const events: SaucerEvent[] = [];
  let time = 0;
  const report = (happening: Happening): void => {
    requireWithinLimit(events.push({ time, ...happening }), "rows");
  };
  const random = seededRandom(settings.seed);

  let world = NEW_WORLD;
  for (let count = 1; count <= stepCount; count += 1) {
    const secondBefore = wholePart(time);
    const seconds = settings.steps?.[count - 1] ?? settings.step;
    // Multiplying gathers no rounding error.
    time = settings.steps ? time + seconds : count * seconds;
    world = advance(world, { seconds, abilities, random, report });
    if (world.saucer && wholePart(time) > secondBefore) report(positions(world.saucer, world));
  }
  return events;
}

function positions(saucer: Motion, { missiles, ship }: World): Happening {
  return {
    type: "position",
    ...motionOf(saucer),
    missiles: missiles.map(({ x, y }) => ({ x, y })),
    shipScale: ship.destroyed ? null : ship.scale,
  };
}
