import type { Mutant } from "../../core/code/mutants";
import { UserError } from "../../core/errors";
import { inChunks } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import { isMisuse } from "../../core/observation";
import type { Pool } from "../../run/process/pool";
import { asked, askingOf } from "../../search/asking";
import {
  asExample,
  pagesFrom,
  withoutRepeats,
  type GeneratedInput,
  type SearchOptions,
} from "../../search/inputs";
import { drawnFrom, inputKindOf } from "../../search/kinds";
import type { InputKind } from "../../search/kinds/input-kind";
import { Budget, limitsLike } from "../../search/policies/budget";
import { NEIGHBOURS, type Hunt } from "../../search/policies/killing";
import { bySize } from "../../search/policies/shrinking";
import { reachOf } from "../../search/reach";
import type { ObservedInput } from "../../search/side";
import type { Trial } from "../../search/sides";
import { startSession } from "../../search/start-session";
import type { InputSource, SearchableSuite } from "../../suites/suite";
import type { Baseline } from "./baseline";

/** An input that tells a mutant from the original. */
export interface Hole {
  readonly suite: SearchableSuite;
  readonly input: JsonInput;
}

/** How a suite's distinct generated inputs fared on the unchanged code. */
export interface GeneratedCounts {
  readonly id: string;
  readonly inputs: number;
  readonly threw: number;
  /** These gave no output, or took too long, so they could never be kept. */
  readonly unusable: number;
}

/** Inputs for one cases file, to be searched in place of those that any cases file would give. */
export interface GivenInputs {
  readonly file: string;
  readonly source: InputSource;
  readonly examples: readonly JsonInput[];
}

export interface HoleOptions extends SearchOptions {
  readonly given?: GivenInputs;
}

/** Generated inputs may do this many times the work that the examples are allowed. */
const LEEWAY = 200;
const SCOUTED_AT_A_TIME = 500;

/** Searches one suite's generated inputs for those that expose mutants. */
export async function findHoles(
  mutants: readonly Mutant[],
  hunt: Hunt,
  baseline: Baseline,
  pool: Pool,
  options: HoleOptions,
): Promise<{ holes: Map<Mutant, Hole>; counts: GeneratedCounts }> {
  const { suite } = hunt.ground.side;
  const entered = new Set([...hunt.ground.onLoading, ...hunt.known.flatMap(({ reached }) => reached)]);
  const loaded = baseline.code.filter(({ regions: [whole] }) => whole && entered.has(whole.id));
  const kind = options.given ? drawnFrom(options.given.source) : inputKindOf(suite, () => loaded);
  options.onProgress({ doing: "generating" });
  const inputs = await generate(suite, kind, baseline, options).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(`${suite.file.id}: ${error.message}`) : error;
  });
  const limits = limitsLike(hunt.known, suite.runner.timeoutMs, LEEWAY);
  const usableOn = async (own: Hunt, some: readonly GeneratedInput[]): Promise<ObservedInput[]> =>
    (await own.scout(some, limits)).filter(({ crash }) => !crash);
  const usable = (
    await pool.share(inChunks(inputs, SCOUTED_AT_A_TIME), (some, runner) => usableOn(hunt.on(runner), some))
  ).flat();

  const reach = reachOf(usable);
  const leads = await hunt.inChunks(pool, mutants, (own, chunk) => own.leads(chunk, reach));
  let done = 0;
  const holes = await pool.share(inChunks([...leads], NEIGHBOURS), async (chunk, runner) => {
    const [own, found] = [hunt.on(runner), new Map<Mutant, ObservedInput>()];
    const means = { simpler: kind.simpler, usable: (some: readonly GeneratedInput[]) => usableOn(own, some) };
    for (const [mutant, lead] of chunk) {
      options.onProgress({ doing: "seeking holes", done: ++done, total: leads.size });
      // What was shrunk for a neighbour has little left to lose.
      const shrunk = reachOf([...new Set(found.values())].sort(bySize), "as given");
      const nearer = (await own.leads([mutant], shrunk)).get(mutant);
      const hole =
        (nearer && (await own.follow(mutant, nearer, means))) ?? (await own.follow(mutant, lead, means));
      if (hole) found.set(mutant, hole);
    }
    return Array.from(found, ([mutant, { input }]) => [mutant, { suite, input }] as const);
  });
  const threw = usable.filter(({ status }) => status !== "succeeded").length;
  const counts = { id: suite.file.id, inputs: inputs.length, threw, unusable: inputs.length - usable.length };
  return { holes: new Map(holes.flat()), counts };
}

/** Drawn inputs come first. A search, which has half as many runs if there are such, adds those that a caller could give. */
async function generate(
  suite: SearchableSuite,
  { source, openSpace }: InputKind,
  { code, version }: Baseline,
  options: HoleOptions,
): Promise<GeneratedInput[]> {
  const inputs: GeneratedInput[] = [];
  for await (const page of source ? pagesFrom(source, options) : []) inputs.push(...page);
  if (openSpace && options.runs > 0 && code.length > 0) {
    const listener = (trials: readonly Trial[]): void =>
      void inputs.push(
        ...trials.filter(
          ({ after }) =>
            !after.crash && !isMisuse(after) && session.corpus.space.isAnswered?.(after) !== false,
        ),
      );
    const side = { suite, version, code };
    const { session } = await startSession(asked(side, askingOf(side, code)), openSpace, {
      seed: options.seed,
      listener,
    });
    await session.advance(new Budget(source ? Math.ceil(options.runs / 2) : options.runs));
  }
  return withoutRepeats([...inputs, ...(options.given?.examples.map(asExample) ?? [])]);
}
