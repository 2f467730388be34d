import type { Constants } from "../../core/code/constants";
import { deriveInputs } from "../../core/derive-inputs";
import { draw, type Origin } from "../../core/draw";
import { UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import type { Plan } from "../../core/plan";
import type { Runner } from "../../run/runner";

export interface SearchOptions {
  /** How many inputs to generate for each cases file. */
  readonly runs: number;
  readonly seed: number;
  readonly onProgress: (activity: string) => void;
}

/** An input that knows where it came from, and so how to shrink. */
export interface Drawn {
  readonly input: JsonInput;
  readonly origin: Origin;
}

export type InputSource = (origin: Origin, count: number) => Promise<JsonInput[]> | JsonInput[];

const PAGE = 1000;
const MAX_SAMPLES = 1000;
/** A large prime, so that near seeds share no page. */
const PAGE_SEED_STEP = 1_000_003;

/** The cases file's own `inputs`. */
export function ownGenerator(runner: Runner, file: string): InputSource {
  return async (origin, count) => {
    const drawn = await runner.ask("draw", [file, origin, count]);
    if (Array.isArray(drawn)) return drawn;
    throw new UserError(`its inputs generator failed: ${drawn.reason}`);
  };
}

export function derivedGenerator({ cases }: Plan, constants: Constants): InputSource {
  const samples = cases.flatMap(({ inputs }) => {
    const stride = Math.ceil(inputs.length / MAX_SAMPLES);
    return inputs.filter((_, index) => index % stride === 0).map((input) => JSON.parse(input) as unknown);
  });
  const arbitrary = deriveInputs(samples, constants);
  return (origin, count) => draw(arbitrary, origin, count);
}

export async function* generate(source: InputSource, options: SearchOptions): AsyncGenerator<Drawn[]> {
  for (let page = 0; page * PAGE < options.runs; page++) {
    const seed = (options.seed + page * PAGE_SEED_STEP) | 0;
    const inputs = await source({ seed, path: [0] }, Math.min(PAGE, options.runs - page * PAGE));
    yield inputs.map((input, index) => ({ input, origin: { seed, path: [index] } }));
  }
}

export function asExample(input: JsonInput): Drawn {
  return { input, origin: { seed: 0, example: input, path: [0] } };
}
