import { constantsIn } from "../core/code/constants";
import type { Code } from "../core/code/syntax";
import { draw, fastCheck, type Origin } from "../core/draw";
import { groupBy } from "../core/group-by";
import type { JsonInput } from "../core/json-input";
import { isTypeScript } from "../run/loader/files";
import type { InputSource, SearchableSuite, Suite } from "../suites/suite";
import { callOf, deriveInputs } from "./derive-inputs";

/** What long work is doing at the moment. */
export interface Activity {
  readonly doing: "comparing" | "shrinking" | "mutating" | "generating" | "exploring" | "seeking holes";
  readonly id?: string;
  readonly done?: number;
  readonly total?: number;
}

export interface SearchOptions {
  /** How many inputs to generate for each cases file. */
  readonly runs: number;
  readonly seed: number;
  readonly onProgress: (activity: Activity) => void;
}

/** An input that knows where it came from, and so how to shrink. */
export interface GeneratedInput {
  readonly input: JsonInput;
  readonly origin: Origin;
}

const PAGE = 1000;
const MAX_SAMPLES = 1000;
/** A large prime, so that near seeds share no page. */
const PAGE_SEED_STEP = 1_000_003;

/** A generator for a suite that has none, made from its examples and from the constants in the code. */
export function derivedGenerator(
  { examples, isScripted }: SearchableSuite,
  code: readonly Code[],
): InputSource {
  if (isScripted) return simplerScriptsSource(code.some(({ file }) => isTypeScript(file)));
  const samples = examples.flatMap(({ inputs }) => {
    const stride = Math.ceil(inputs.length / MAX_SAMPLES);
    return inputs.filter((_, index) => index % stride === 0).map((input) => JSON.parse(input) as unknown);
  });
  const constants = constantsIn(code);
  const byCall = Array.from(groupBy(samples, callOf), ([call, own]) => deriveInputs(own, constants, call));
  const arbitrary = byCall.length === 1 && byCall[0] ? byCall[0] : fastCheck().oneof(...byCall);
  return (origin, count) => draw(arbitrary, origin, count);
}

/** Scripts come only from the search, so this source only shrinks them. */
function simplerScriptsSource(isChecked: boolean): InputSource {
  const { simplerScripts } = require("./values/simpler") as typeof import("./values/simpler");
  return ({ example, path, isTrimming }, count) => {
    if (example === undefined || isTrimming) return [];
    const siblings = path
      .slice(0, -1)
      .reduce((inputs, index) => simplerScripts(inputs[index] ?? "[]", isChecked), [example]);
    return siblings.slice(path.at(-1)).slice(0, count);
  };
}

export async function* generate(
  source: InputSource,
  options: SearchOptions,
): AsyncGenerator<GeneratedInput[]> {
  for (let page = 0; page * PAGE < options.runs; page++) {
    const seed = (options.seed + page * PAGE_SEED_STEP) | 0;
    const inputs = await source({ seed, path: [0] }, Math.min(PAGE, options.runs - page * PAGE));
    yield inputs.map((input, index) => ({ input, origin: { seed, path: [index] } }));
  }
}

export function asExample(input: JsonInput): GeneratedInput {
  return { input, origin: { seed: 0, example: input, path: [0] } };
}

export function ownInputs({ cases }: Suite): GeneratedInput[] {
  return cases.flatMap(({ inputs }) => inputs.map(asExample));
}

/** Keeps the first of each input. */
export function withoutRepeats(inputs: readonly GeneratedInput[]): GeneratedInput[] {
  const seen = new Set<JsonInput>();
  return inputs.filter(({ input }) => !seen.has(input) && seen.add(input));
}
