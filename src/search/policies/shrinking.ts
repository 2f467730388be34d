// One way to make any input simpler: take the first simpler one that still shows the same, again and again.
import type { Origin } from "../../core/draw";
import type { JsonInput } from "../../core/json-input";
import type { InputSource } from "../../suites/suite";
import { asExample, type GeneratedInput } from "../inputs";
import { Budget } from "./budget";

/** The inputs that are one step simpler than another, in pages, the boldest first. */
export type Simpler = (input: GeneratedInput) => AsyncIterable<GeneratedInput[]> | Iterable<GeneratedInput[]>;

/** Finds the first of some inputs that still shows what is being looked for. */
type FindFirst<Found> = (
  candidates: readonly GeneratedInput[],
  smallest: Found,
) => Promise<Found | undefined>;

export const PAGE = 12;
const MAX_OFFERS = 5000;

export async function shrink<Found extends GeneratedInput>(
  start: Found,
  simpler: Simpler,
  findFirst: FindFirst<Found>,
  budget = new Budget(MAX_OFFERS),
): Promise<Found> {
  const tried = new Set<JsonInput>([start.input]);

  async function smallerThan(smallest: Found): Promise<Found | undefined> {
    for await (const page of simpler(smallest)) {
      if (budget.isSpent) break;
      budget.spend(page.length);
      const untried = page.filter(({ input }) => !tried.has(input));
      const found = untried.length > 0 ? await findFirst(untried, smallest) : undefined;
      const count = untried.findIndex(({ input }) => input === found?.input) + 1 || untried.length;
      for (const { input } of untried.slice(0, count)) tried.add(input);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  let smallest = start;
  for (let smaller; (smaller = await smallerThan(smallest));) smallest = smaller;
  return smallest;
}

/** Walks down fast-check's tree of shrinks, which keeps to what the generator could give. */
export function shrinksOf(source: InputSource): Simpler {
  return async function* ({ input, origin }) {
    // A fresh start offers again what was ruled out before another field shrank.
    const afresh: Origin = { seed: 0, example: input, path: [0] };
    for (const start of origin ? [origin, afresh] : [afresh]) {
      for (let [from, count] = [0, PAGE]; count === PAGE; from += PAGE) {
        const at = (index: number): Origin => ({ ...start, path: [...start.path, from + index] });
        const page = await source(at(0), PAGE);
        count = page.length;
        yield page.map((each, index) => ({ input: each, origin: at(index) }));
      }
    }
    yield (await source({ ...afresh, isTrimming: true }, PAGE)).map(asExample);
  };
}

/** Orders inputs from the simplest. An example comes last, since it may lie where its generator cannot shrink it. */
export function bySize(a: GeneratedInput, b: GeneratedInput): number {
  return (
    Number(!a.origin) - Number(!b.origin) ||
    a.input.length - b.input.length ||
    (a.input < b.input ? -1 : Number(a.input > b.input))
  );
}
