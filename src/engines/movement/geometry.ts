/** X grows east, Y grows south and Z grows up. */
export type Point = readonly [x: number, y: number, z: number];

/** A straight line, in degrees: `bearing` 0 is north and 90 is east; `climb` 0 is level and 90 is straight up. */
export interface Course {
  readonly length: number;
  readonly bearing: number;
  readonly climb?: number;
}

const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"] as const;
export type Direction = (typeof COMPASS)[number];

const RADIANS_PER_DEGREE = Math.PI / 180;
export const ROUNDING_ERROR = 1e-9;

export interface Offset {
  /** The distance seen from above: √(dx² + dy²). */
  readonly ground: number;
  /** The height gained: dz. */
  readonly rise: number;
}

export function offsetBetween(from: Point, to: Point): Offset {
  const east = to[0] - from[0];
  const south = to[1] - from[1];
  return { ground: denoised(Math.sqrt(east * east + south * south)), rise: denoised(to[2] - from[2]) };
}

/** cos 90° comes out as 6e-17. Such a residue must not give a direction, or grow under a square root. */
function denoised(length: number): number {
  return Math.abs(length) < ROUNDING_ERROR ? 0 : length;
}

export function endOfCourse([x, y, z]: Point, { length, bearing, climb = 0 }: Course): Point {
  const ground = length * Math.cos(climb * RADIANS_PER_DEGREE);
  return [
    x + ground * Math.sin(bearing * RADIANS_PER_DEGREE),
    y - ground * Math.cos(bearing * RADIANS_PER_DEGREE),
    z + length * Math.sin(climb * RADIANS_PER_DEGREE),
  ];
}

/** The nearest compass point, clockwise on a tie; `null` when one point is on or above the other. */
export function directionBetween(from: Point, to: Point): Direction | null {
  if (offsetBetween(from, to).ground === 0) return null;
  const bearing = Math.atan2(to[0] - from[0], from[1] - to[1]) / RADIANS_PER_DEGREE;
  return COMPASS.at(Math.round(bearing / 45 + ROUNDING_ERROR)) as Direction;
}

/** Degrees above level; negative downhill. */
export function climbBetween(from: Point, to: Point): number {
  const { ground, rise } = offsetBetween(from, to);
  return Math.atan2(rise, ground) / RADIANS_PER_DEGREE;
}
