import type { Item } from "./rules";
import type { Day } from "./simulate";

/** One item's quality on each day. */
export type Curve = readonly number[];

export function curveOf(days: readonly Day[], itemIndex: number): Curve {
  return days.map(({ items }) => (items[itemIndex] as Item).quality);
}

/** The days on which the curve bends. A line through its ends and these passes through every other day. */
export function cornersOf(curve: Curve): number[] {
  const changeBefore = (day: number): number => (curve[day] as number) - (curve[day - 1] as number);
  return [...curve.keys()].slice(1, -1).filter((day) => changeBefore(day) !== changeBefore(day + 1));
}

/** The height of the curve, which is straight between days and level beyond its ends. */
export function qualityOn(curve: Curve, day: number): number {
  const within = Math.min(Math.max(day, 0), curve.length - 1);
  const before = curve[Math.floor(within)] as number;
  const after = curve[Math.ceil(within)] as number;
  return before + (after - before) * (within % 1);
}
