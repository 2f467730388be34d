import type { Course, Happening } from "./events";
import { angleBetween, distanceBetween, motionOf, moved, SCREEN_SIZE, velocityAt } from "./motion";
import type { Motion, Velocity } from "./motion";
import type { Random } from "./random";
import { hasReached, isOver } from "./timer";

export type SaucerRules = "story" | "published";

export interface Abilities {
  readonly turns: boolean;
  readonly fires: boolean;
}

export const RULE_SETS: Readonly<Record<SaucerRules, Abilities>> = {
  story: { turns: true, fires: true },
  published: { turns: false, fires: false },
};

const VISIT_SECONDS = 7;
const SAUCER_SPEED = 150;
const TURN_SECONDS = 1.1;
const FIRE_SECONDS = 1;
const MAX_MISSILES = 2;
const AIMED_ODDS = 1 / 4;
export const MISSILE_SECONDS = 3;
const MISSILE_SPEED = 500 / 3;
export const HIT_DISTANCE = 25;
const SHIP_AWAY_SECONDS = 4;
const DROP_IN_SCALE = 3;
const SHRINK_PER_SECOND = 3;
export const SHIP_AT_REST: Motion = { x: SCREEN_SIZE / 2, y: SCREEN_SIZE / 2, dx: 0, dy: 0 };

interface Saucer extends Motion {
  readonly turnTimer: number;
  readonly fireTimer: number;
}

interface Missile extends Motion {
  readonly age: number;
}

type Ship =
  | { readonly destroyed: false; readonly scale: number }
  | { readonly destroyed: true; readonly timer: number };

export interface World {
  readonly timer: number;
  /** 1 when the next visit is rightward, -1 when it is leftward. */
  readonly nextDirection: number;
  readonly saucer: Saucer | undefined;
  readonly missiles: readonly Missile[];
  readonly ship: Ship;
}

export const NEW_WORLD: World = {
  timer: 0,
  nextDirection: 1,
  saucer: undefined,
  missiles: [],
  ship: { destroyed: false, scale: 1 },
};

export interface Step {
  readonly seconds: number;
  readonly abilities: Abilities;
  readonly random: Random;
  readonly report: (happening: Happening) => void;
}

/** The world one step later: the ship, then the missiles, then the saucer. */
export function advance(world: World, step: Step): World {
  return [advanceShip, advanceMissiles, advanceSaucer].reduce((next, part) => part(next, step), world);
}

function advanceShip(world: World, step: Step): World {
  const { ship } = world;
  if (!ship.destroyed) {
    const scale = Math.max(1, ship.scale - SHRINK_PER_SECOND * step.seconds);
    return { ...world, ship: { ...ship, scale } };
  }
  const timer = ship.timer + step.seconds;
  if (!isOver(timer, SHIP_AWAY_SECONDS)) return { ...world, ship: { ...ship, timer } };

  step.report({ type: "ship-back", ...SHIP_AT_REST, angle: 0, scale: DROP_IN_SCALE });
  return { ...world, ship: { destroyed: false, scale: DROP_IN_SCALE } };
}

function advanceMissiles(world: World, step: Step): World {
  let { ship } = world;
  const missiles: Missile[] = [];
  for (const missile of world.missiles.map((each) => fly(each, step.seconds))) {
    if (!ship.destroyed && distanceBetween(missile, SHIP_AT_REST) <= HIT_DISTANCE) {
      ship = { destroyed: true, timer: 0 };
      step.report({ type: "ship-hit", ...SHIP_AT_REST });
    }
    if (hasReached(missile.age, MISSILE_SECONDS)) step.report({ type: "missile-gone", ...motionOf(missile) });
    else missiles.push(missile);
  }
  return { ...world, ship, missiles };
}

/** However long the step, a missile flies no further than its time allows. */
function fly(missile: Missile, seconds: number): Missile {
  const flown = Math.min(seconds, MISSILE_SECONDS - missile.age);
  return { ...moved(missile, flown), age: missile.age + flown };
}

function advanceSaucer(world: World, step: Step): World {
  const saucer = world.saucer && moved(world.saucer, step.seconds);
  const timer = world.timer + step.seconds;
  if (isOver(timer, VISIT_SECONDS)) return saucer ? leave(saucer, world, step) : appear(world, step);
  if (!saucer) return { ...world, timer };

  const turned = step.abilities.turns ? turnWhenDue(saucer, step) : saucer;
  const next = { ...world, timer, saucer: turned };
  return step.abilities.fires ? fireWhenDue(turned, next, step) : next;
}

function appear(world: World, step: Step): World {
  const motion = { x: 0, y: step.random() * SCREEN_SIZE, dx: world.nextDirection * SAUCER_SPEED, dy: 0 };
  step.report({ type: "appear", ...motion });
  const saucer = { ...motion, turnTimer: 0, fireTimer: 0 };
  return { ...world, timer: 0, saucer, nextDirection: -world.nextDirection };
}

function leave(saucer: Saucer, world: World, step: Step): World {
  step.report({ type: "leave", ...motionOf(saucer) });
  return { ...world, timer: 0, saucer: undefined };
}

function turnWhenDue(saucer: Saucer, step: Step): Saucer {
  const turnTimer = saucer.turnTimer + step.seconds;
  if (!hasReached(turnTimer, TURN_SECONDS)) return { ...saucer, turnTimer };

  const course = pickCourse(step.random());
  const turned = { ...saucer, ...velocityOn(course, Math.sign(saucer.dx)), turnTimer: 0 };
  step.report({ type: "turn", ...motionOf(turned), course });
  return turned;
}

function pickCourse(draw: number): Course {
  if (draw < 1 / 2) return "straight";
  return draw < 3 / 4 ? "up" : "down";
}

const COURSE_ANGLES: Readonly<Record<Course, number>> = { straight: 0, up: -Math.PI / 4, down: Math.PI / 4 };

function velocityOn(course: Course, direction: number): Velocity {
  const { dx, dy } = velocityAt(COURSE_ANGLES[course], SAUCER_SPEED);
  return { dx: direction * dx, dy };
}

function fireWhenDue(saucer: Saucer, world: World, step: Step): World {
  const fireTimer = saucer.fireTimer + step.seconds;
  if (!hasReached(fireTimer, FIRE_SECONDS)) return { ...world, saucer: { ...saucer, fireTimer } };

  const shots = world.missiles.length < MAX_MISSILES ? [fire(saucer, world.ship, step)] : [];
  return { ...world, saucer: { ...saucer, fireTimer: 0 }, missiles: [...world.missiles, ...shots] };
}

/** Every shot takes both draws, so that the ship's fate never shifts a later one. */
function fire(saucer: Saucer, ship: Ship, step: Step): Missile {
  const aimed = step.random() < AIMED_ODDS && !ship.destroyed;
  const randomAngle = step.random() * 2 * Math.PI;
  const angle = aimed ? angleBetween(saucer, SHIP_AT_REST) : randomAngle;
  const motion = { x: saucer.x, y: saucer.y, ...velocityAt(angle, MISSILE_SPEED) };
  step.report({ type: "fire", ...motion, aimed });
  return { ...motion, age: 0 };
}
