import type { Arbitrary } from "fast-check";
import { isPlainObject, toJsonInput, type JsonInput } from "./json-input";
import { lazy } from "./lazy";

export const fastCheck = lazy(() => require("fast-check") as typeof import("fast-check"));

/**
 * How to make an input again: fast-check's seed, and the choices that lead from it to the input. Being
 * plain data, it lets shrinking go on after a hang has killed the process that held the generator.
 */
export interface Origin {
  readonly seed: number;
  /** Stands first among the generated values, so that it can be shrunk like them. */
  readonly example?: JsonInput;
  /** The index of a generated value, then of one of its shrinks, and so on. */
  readonly path: readonly number[];
  /** Asks instead for the example less one array item. fast-check never offers `[a]` for `[a, b]` if `minLength` is 1. */
  readonly isTrimming?: boolean;
}

/** The input at `origin` and the ones beside it, `count` at most. */
export function draw(arbitrary: Arbitrary<unknown>, origin: Origin, count: number): JsonInput[] {
  const { seed, example, path } = origin;
  const examples = example === undefined ? [] : [JSON.parse(example) as unknown];
  if (origin.isTrimming) {
    const allowed = examples
      .flatMap(withOneItemLess)
      .filter((value) => arbitrary.canShrinkWithoutContext(value));
    return allowed.slice(0, count).map((value) => toJsonInput(value, "a generated input"));
  }
  return fastCheck()
    .sample(arbitrary, { seed, examples, path: path.join(":"), numRuns: count })
    .map((value) => toJsonInput(value, "a generated input"));
}

function withOneItemLess(value: unknown): unknown[] {
  if (Array.isArray(value)) {
    const shorter = value.length > 1 ? [value.slice(0, -1)] : [];
    return [
      ...shorter,
      ...value.flatMap((item, index) =>
        withOneItemLess(item).map((less) => (value as unknown[]).with(index, less)),
      ),
    ];
  }
  if (!isPlainObject(value)) return [];
  return Object.entries(value).flatMap(([key, field]) =>
    withOneItemLess(field).map((less) => ({ ...value, [key]: less })),
  );
}
