import type { Point } from "./script";

/** Not the straight line: the level part is rooted twice, as it always has been. */
export function distanceBetween(from: Point, to: Point): number {
  const [dx, dy, dz] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  const level = Math.sqrt(dx * dx + dy * dy);
  return Math.sqrt(level + dz * dz);
}
