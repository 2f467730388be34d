import type { Origin } from "../../core/draw";
import type { JsonInput } from "../../core/json-input";
import { asExample, type Drawn, type InputSource } from "./inputs";

/** Finds the first of some inputs that still shows what is being looked for. */
type FindFirst = (candidates: readonly Drawn[]) => Promise<Drawn | undefined>;

const AT_A_TIME = 12;
const MAX_OFFERS = 5000;

/** Walks down fast-check's tree of shrinks, as far as `findFirst` follows. */
export async function shrink(start: Drawn, source: InputSource, findFirst: FindFirst): Promise<Drawn> {
  const tried = new Set<JsonInput>([start.input]);
  let offers = 0;

  async function smallerThan(origin: Origin): Promise<Drawn | undefined> {
    for (let from = 0; offers < MAX_OFFERS; from += AT_A_TIME) {
      const at = (index: number): Origin => ({ ...origin, path: [...origin.path, from + index] });
      const offered = (await source(at(0), AT_A_TIME)).map((input, index) => ({ input, origin: at(index) }));
      offers += offered.length;
      const untried = offered.filter(({ input }) => !tried.has(input));
      const found = await findFirst(untried);
      for (const { input } of found ? untried.slice(0, untried.indexOf(found) + 1) : untried)
        tried.add(input);
      if (found !== undefined || offered.length < AT_A_TIME) return found;
    }
    return undefined;
  }

  async function trimmed({ input }: Drawn): Promise<Drawn | undefined> {
    const offered = await source({ ...asExample(input).origin, isTrimming: true }, AT_A_TIME);
    return findFirst(offered.map(asExample));
  }

  for (let smallest = start; ;) {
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
export function bySize({ input: a }: Drawn, { input: b }: Drawn): number {
  return a.length - b.length || (a < b ? -1 : Number(a > b));
}
