import type { Pixel } from "./elements";

/** Points about an origin, with y downward. */
export type Shape = readonly (readonly [x: number, y: number])[];

export function placed(shape: Shape, origin: Pixel, scale = 1): Pixel[] {
  return shape.map(([x, y]) => ({ x: origin.x + x * scale, y: origin.y + y * scale }));
}

/** The two strokes of a ×. */
export function cross({ x, y }: Pixel, reach: number): Pixel[][] {
  return [reach, -reach].map((rise) => [
    { x: x - reach, y: y - rise },
    { x: x + reach, y: y + rise },
  ]);
}

/** A chevron at `tip` that points away from `tail`. It is empty if they are too close to give a direction. */
export function arrowhead(tail: Pixel, tip: Pixel, size: number): Pixel[][] {
  const [across, down] = [tip.x - tail.x, tip.y - tail.y];
  const length = Math.sqrt(across * across + down * down);
  if (length < size) return [];

  const back = { x: (-across * size) / length, y: (-down * size) / length };
  const barb = (spread: number): Pixel => ({
    x: tip.x + back.x - back.y * spread,
    y: tip.y + back.y + back.x * spread,
  });
  return [[barb(0.6), tip, barb(-0.6)]];
}

export function midpoint(from: Pixel, to: Pixel): Pixel {
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
}
