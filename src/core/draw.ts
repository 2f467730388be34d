import type { Arbitrary } from "fast-check";
import { toJsonInput, type JsonInput } from "./json-input";
import { lazy } from "./lazy";

export const fastCheck = lazy(() => require("fast-check") as typeof import("fast-check"));

/**
 * Where an input lies in a generator's tree of values and their shrinks. It is plain data, so the
 * search survives the death of the process that holds the generator.
 */
export interface Origin {
  readonly seed: number;
  /** Stands first among the generated values, so that it can be shrunk like them. */
  readonly example?: JsonInput;
  /** The index of a generated value, then of one of its shrinks, and so on. */
  readonly path: readonly number[];
}

/** The input at `origin` and the ones beside it, `count` at most. */
export function draw(arbitrary: Arbitrary<unknown>, origin: Origin, count: number): JsonInput[] {
  const { seed, example, path } = origin;
  const examples = example === undefined ? [] : [JSON.parse(example) as unknown];
  return fastCheck()
    .sample(arbitrary, { seed, examples, path: path.join(":"), numRuns: count })
    .map((value) => toJsonInput(value, "a generated input"));
}
