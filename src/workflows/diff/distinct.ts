import type { TracedCode } from "../../core/code/regions";
import { groupBy } from "../../core/group-by";
import type { Drawn, InputSource } from "../search/inputs";
import { bySize, shrink } from "../search/shrink";
import { withProbes } from "../search/traced-code";
import { differs, hangsIn, type Both, type Duel, type Trial } from "./duel";
import { haveOneCause, isPartOf, keyOf, sizeOf, traitsReader, type Traits } from "./traits";

interface Specimen {
  readonly drawn: Drawn;
  readonly traits: Traits;
}

/** A difference's smallest input, and the input that it was shrunk from. */
interface Shrunk {
  readonly smallest: Drawn;
  readonly original: Drawn;
}

const MAX_DISTINCT = 10;
const MAX_SHRUNK = 30;

/** Sorts differing inputs into kinds, and shrinks each without letting it turn into another. */
export async function distinctDifferences(
  duel: Duel,
  differing: readonly Trial[],
  source: InputSource,
  code: Both<readonly TracedCode[]>,
): Promise<{ shrunk: Shrunk[]; mayBeMore: boolean }> {
  const traitsOf = traitsReader(code);

  async function shrinkWhile(
    start: Specimen,
    isAkin: (next: Traits, last: Traits) => boolean,
  ): Promise<Specimen> {
    let { traits } = start;
    duel.renewPatience();
    const drawn = await shrink(start.drawn, source, async (candidates) => {
      for await (const trial of duel.trials(candidates)) {
        if (!differs(trial) || !isAkin(traitsOf(trial), traits)) continue;
        traits = traitsOf(trial);
        return trial.drawn;
      }
      return undefined;
    });
    return { drawn, traits };
  }

  return whileTraced(duel, code, async () => {
    const waiting = await oneOfEachKind(duel, differing, traitsOf);
    const found = new Map<string, Specimen & { original: Drawn }>();
    const isNovel = ({ traits }: Specimen): boolean =>
      ![...found.values()].some((known) => isPartOf(known.traits, traits));

    for (let count = 0; count < MAX_SHRUNK && found.size < MAX_DISTINCT; count++) {
      const [next] = waiting.splice(Math.max(0, waiting.findIndex(isNovel)), 1);
      if (next === undefined) break;
      const ofItsKind = await shrinkWhile(next, (traits, last) => keyOf(traits) === keyOf(last));
      // Only now may it lose a trait: what is left of it can hardly show another difference by chance.
      const smallest = await shrinkWhile(
        ofItsKind,
        (traits, last) => isPartOf(traits, last) || haveOneCause(traits, last),
      );
      const key = keyOf(smallest.traits);
      if (!found.has(key)) found.set(key, { ...smallest, original: next.drawn });
    }
    const shrunk = [...found.values()].map(({ drawn, original }) => ({ smallest: drawn, original }));
    return { shrunk, mayBeMore: waiting.some(isNovel) };
  });
}

async function whileTraced<Result>(
  { sides }: Duel,
  code: Both<readonly TracedCode[]>,
  work: () => Promise<Result>,
): Promise<Result> {
  const usual = { before: sides.before.runner.substitutes, after: sides.after.runner.substitutes };
  const names = ["before", "after"] as const;
  for (const side of names)
    sides[side].runner.substitutes = new Map([...withProbes(code[side]), ...usual[side]]);
  try {
    return await work();
  } finally {
    for (const side of names) sides[side].runner.substitutes = usual[side];
  }
}

async function oneOfEachKind(
  duel: Duel,
  differing: readonly Trial[],
  traitsOf: (trial: Trial) => Traits,
): Promise<Specimen[]> {
  const traced = new Map<Drawn, Trial>();
  duel.renewPatience();
  const finishing = differing.filter((trial) => hangsIn(trial) === "").map(({ drawn }) => drawn);
  for await (const trial of duel.trials(finishing)) traced.set(trial.drawn, trial);

  const specimens = differing.map((trial) => ({
    drawn: trial.drawn,
    traits: traitsOf(traced.get(trial.drawn) ?? trial),
  }));
  // An example may lie outside the generator's range, where it cannot shrink.
  const isExample = ({ drawn }: Specimen): number => Number(drawn.origin.example !== undefined);
  specimens.sort((a, b) => isExample(a) - isExample(b) || bySize(a.drawn, b.drawn));
  return [...groupBy(specimens, ({ traits }) => keyOf(traits)).values()]
    .flatMap((kind) => kind.slice(0, 1))
    .sort((a, b) => sizeOf(a.traits) - sizeOf(b.traits));
}
