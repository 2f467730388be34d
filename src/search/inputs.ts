import type { Origin } from "../core/draw";
import type { JsonInput } from "../core/json-input";
import type { Script } from "../core/script/script";
import type { InputSource, Suite } from "../suites/suite";

/** What long work is doing at the moment. */
export interface Activity {
  readonly doing:
    "comparing" | "shrinking" | "mutating" | "generating" | "exploring" | "seeking holes" | "pinning";
  readonly id?: string;
  readonly done?: number;
  readonly total?: number;
  readonly secondsLeft?: number;
}

export interface SearchOptions {
  /** How many inputs to generate for each cases file. */
  readonly runs: number;
  readonly seed: number;
  readonly onProgress: (activity: Activity) => void;
}

export interface GeneratedInput {
  readonly input: JsonInput;
  /** Where a generator drew it, which tells how to shrink it. */
  readonly origin?: Origin;
  /** The tree that it was spelled from. */
  readonly script?: Script;
  /** How hard it is to read, where its length does not say. */
  readonly weight?: number;
}

const PAGE = 1000;
/** A large prime, so that near seeds share no page. */
const PAGE_SEED_STEP = 1_000_003;

export async function* pagesFrom(
  source: InputSource,
  { runs, seed }: SearchOptions,
): AsyncGenerator<GeneratedInput[]> {
  for (let page = 0; page * PAGE < runs; page++) {
    const own = (seed + page * PAGE_SEED_STEP) | 0;
    const inputs = await source({ seed: own, path: [0] }, Math.min(PAGE, runs - page * PAGE));
    yield inputs.map((input, index) => ({ input, origin: { seed: own, path: [index] } }));
  }
}

export function asExample(input: JsonInput): GeneratedInput {
  return { input };
}

export function ownInputs({ cases }: Suite): GeneratedInput[] {
  return cases.flatMap(({ inputs }) => inputs.map(asExample));
}

/** Keeps the first of each input that is not among those `seen`, and adds it there. */
export function withoutRepeats<Input extends GeneratedInput>(
  inputs: readonly Input[],
  seen = new Set<JsonInput>(),
): Input[] {
  return inputs.filter(({ input }) => seen.size < seen.add(input).size);
}
