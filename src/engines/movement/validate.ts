import { InputError } from "../common/input-error";
import type { Course, Point } from "./geometry";
import { quote, UNPRINTABLE } from "./quote";
import { RULE_SETS, type MovementRules } from "./rules";

// Up to here, floating-point error stays under the rounding that the rules forgive.
const LARGEST = 1_000_000;

export function validRules(rules: MovementRules): MovementRules {
  if (!Object.hasOwn(RULE_SETS, rules)) throw new InputError("rules must be published or euclidean");
  return rules;
}

export function validPlayers(players: number): number {
  if (!Number.isInteger(inRange("players", players, 1, LARGEST))) {
    throw new InputError(`players must be a whole number, not ${players}`);
  }
  return players;
}

export function validName(name: string): string {
  if (typeof name !== "string" || name.trim() === "") throw new InputError("a model needs a name");
  if (name.search(UNPRINTABLE) >= 0) throw new InputError(`the name ${quote(name)} has a control character`);
  return name;
}

export function validAllowance(movement: number): number {
  return inRange("movement", movement, 0, LARGEST);
}

/** Returns a copy, so that the caller's array can change without moving a model. */
export function validPoint(point: Point): Point {
  if (!Array.isArray(point) || point.length !== 3) throw new InputError("a point must be [x, y, z]");
  const coordinate = (axis: string, value: number): number => inRange(axis, value, -LARGEST, LARGEST);
  return [coordinate("x", point[0]), coordinate("y", point[1]), coordinate("z", point[2])];
}

export function validCourse(course: Course): Course {
  const { length, bearing, climb = 0 } = validObject("a course", course);
  return {
    length: inRange("length", length, 0, LARGEST),
    bearing: inRange("bearing", bearing, -360, 360),
    climb: inRange("climb", climb, -90, 90),
  };
}

export function validObject<Value extends object>(what: string, value: Value): Value {
  if (typeof value !== "object" || value === null) throw new InputError(`${what} must be an object`);
  return value;
}

export function validList<Item>(what: string, list: readonly Item[]): readonly Item[] {
  if (!Array.isArray(list)) throw new InputError(`${what} must be an array`);
  return list as readonly Item[];
}

function inRange(what: string, value: number, least: number, most: number): number {
  if (typeof value !== "number") throw new InputError(`${what} must be a number`);
  if (value >= least && value <= most) return value;
  throw new InputError(`${what} must be from ${least} to ${most}, not ${value}`);
}
