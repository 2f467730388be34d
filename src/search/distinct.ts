import type { Both } from "../core/both";
import type { TracedCode } from "../core/code/regions";
import { groupBy } from "../core/group-by";
import type { InputSource } from "../suites/suite";
import type { GeneratedInput } from "./inputs";
import { bySize, shrink } from "./shrink";
import { differs, hasHung, type SideBySide, type Trial } from "./side-by-side";
import { haveOneCause, isPartOf, keyOf, sizeOf, traitsReader, type Traits } from "./traits";

interface DifferingInput extends GeneratedInput {
  readonly traits: Traits;
}

/** A difference's smallest input, and the input that it was shrunk from. */
interface Shrunk {
  readonly smallest: DifferingInput;
  readonly original: DifferingInput;
}

const MAX_DISTINCT = 10;
const MAX_SHRUNK = 30;

/** Sorts differing inputs that no changed line accounts for into kinds, and shrinks each without letting it turn into another. */
export async function distinctDifferences(
  traced: SideBySide,
  differing: readonly Trial[],
  source: InputSource,
  code: Both<readonly TracedCode[]>,
): Promise<{ shrunk: Shrunk[]; mayBeMore: boolean }> {
  if (differing.length === 0) return { shrunk: [], mayBeMore: false };
  const traitsOf = traitsReader(code);
  const withTraits = (trial: Trial): DifferingInput => ({ ...trial, traits: traitsOf(trial) });

  function shrinkWhile(
    start: DifferingInput,
    isAkin: (next: Traits, last: Traits) => boolean,
  ): Promise<DifferingInput> {
    const sideBySide = traced.renewed();
    return shrink(start, source, async (candidates, last) => {
      const trials = await sideBySide.run(candidates);
      return trials
        .filter(differs)
        .map(withTraits)
        .find(({ traits }) => isAkin(traits, last.traits));
    });
  }

  const again = await traced.renewed().run(differing.filter((trial) => !hasHung(trial)));
  const tracedTrials = new Map(again.map((trial) => [trial.input, trial]));
  const waiting = oneOfEachKind(differing.map((trial) => withTraits(tracedTrials.get(trial.input) ?? trial)));
  const found = new Map<string, Shrunk>();
  const isNovel = ({ traits }: DifferingInput): boolean =>
    ![...found.values()].some(({ smallest }) => isPartOf(smallest.traits, traits));

  for (let count = 0; count < MAX_SHRUNK && found.size < MAX_DISTINCT; count++) {
    const [original] = waiting.splice(Math.max(0, waiting.findIndex(isNovel)), 1);
    if (original === undefined) break;
    const ofItsKind = await shrinkWhile(original, (next, last) => keyOf(next) === keyOf(last));
    // Only now may it lose a trait: what is left of it can hardly show another difference by chance.
    const smallest = await shrinkWhile(
      ofItsKind,
      (next, last) => isPartOf(next, last) || haveOneCause(next, last),
    );
    if (!found.has(keyOf(smallest.traits))) found.set(keyOf(smallest.traits), { smallest, original });
  }
  return { shrunk: [...found.values()], mayBeMore: waiting.some(isNovel) };
}

function oneOfEachKind(differing: readonly DifferingInput[]): DifferingInput[] {
  // An example may lie outside the generator's range, where it cannot shrink.
  const isExample = ({ origin }: DifferingInput): number => Number(origin.example !== undefined);
  const simplestFirst = differing.toSorted((a, b) => isExample(a) - isExample(b) || bySize(a, b));
  return [...groupBy(simplestFirst, ({ traits }) => keyOf(traits)).values()]
    .flatMap((kind) => kind.slice(0, 1))
    .sort((a, b) => sizeOf(a.traits) - sizeOf(b.traits));
}
