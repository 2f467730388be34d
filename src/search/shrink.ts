import type { Origin } from "../core/draw";
import type { JsonInput } from "../core/json-input";
import type { InputSource } from "../suites/suite";
import { asExample, type GeneratedInput } from "./inputs";

/** Finds the first of some inputs that still shows what is being looked for. */
type FindFirst<Found> = (
  candidates: readonly GeneratedInput[],
  smallest: Found,
) => Promise<Found | undefined>;

const AT_A_TIME = 12;
const MAX_OFFERS = 5000;

/** Walks down fast-check's tree of shrinks, as far as `findFirst` follows. */
export async function shrink<Found extends GeneratedInput>(
  start: Found,
  source: InputSource,
  findFirst: FindFirst<Found>,
): Promise<Found> {
  let smallest = start;
  const tried = new Set<JsonInput>([start.input]);
  let offers = 0;

  async function smallerThan(origin: Origin): Promise<Found | undefined> {
    for (let from = 0; offers < MAX_OFFERS; from += AT_A_TIME) {
      const at = (index: number): Origin => ({ ...origin, path: [...origin.path, from + index] });
      const offered = (await source(at(0), AT_A_TIME)).map((input, index) => ({ input, origin: at(index) }));
      offers += offered.length;
      const untried = offered.filter(({ input }) => !tried.has(input));
      const found = await findFirst(untried, smallest);
      const triedCount = untried.findIndex(({ input }) => input === found?.input) + 1 || untried.length;
      for (const { input } of untried.slice(0, triedCount)) tried.add(input);
      if (found !== undefined || offered.length < AT_A_TIME) return found;
    }
    return undefined;
  }

  async function trimmed({ input }: GeneratedInput): Promise<Found | undefined> {
    const offered = await source({ ...asExample(input).origin, isTrimming: true }, AT_A_TIME);
    return findFirst(offered.map(asExample), smallest);
  }

  for (;;) {
    // A fresh start offers again what was ruled out before another field shrank.
    const smaller =
      (await smallerThan(smallest.origin)) ??
      (await smallerThan(asExample(smallest.input).origin)) ??
      (await trimmed(smallest));
    if (smaller === undefined) return smallest;
    smallest = smaller;
  }
}

/** Orders inputs from the simplest. */
export function bySize({ input: a }: GeneratedInput, { input: b }: GeneratedInput): number {
  return a.length - b.length || (a < b ? -1 : Number(a > b));
}
