import { mersenne } from "pure-rand/generator/mersenne";

/** Draws a number from 0 up to, but not including, 1. */
export type Random = () => number;

export const SEED_COUNT = 0x1_0000_0000;

/** MT19937, a published algorithm that no library update can change. A draw is one output over 2³². */
export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  return () => (generator.next() >>> 0) / SEED_COUNT;
}
