import type { Arbitrary } from "fast-check";
import type { Constants } from "../../core/code/constants";
import { fastCheck } from "../../core/draw";
import { isPlainObject } from "../../core/json-input";

const MAX_STRING_CONSTANT = 100;
const POOL_SHARE = 600;
const MAX_SPAN = 200;

/** A `call` field, as `init` writes one, names what is run. It is held fixed, and each has its own shape of input. */
export function callOf(input: unknown): string | undefined {
  return isPlainObject(input) && typeof input.call === "string" && Array.isArray(input.args)
    ? input.call
    : undefined;
}

/** A generator of values shaped like the samples: their parts recombined, nudged, or set to the code's constants. */
export function deriveInputs(
  samples: readonly unknown[],
  constants: Constants,
  call?: string,
): Arbitrary<unknown> {
  const fc = fastCheck();
  const numbers = samples.filter((value) => typeof value === "number");
  const strings = samples.filter((value) => typeof value === "string");
  const arrays = samples.filter(Array.isArray);
  const objects = samples.filter(isPlainObject);
  const kinds: Arbitrary<unknown>[] = [];
  if (numbers.length > 0) kinds.push(numbersLike(numbers, constants));
  if (strings.length > 0) kinds.push(stringsLike(strings, constants));
  if (samples.some((value) => typeof value === "boolean")) kinds.push(fc.boolean());
  if (samples.includes(null)) kinds.push(fc.constant(null));
  if (arrays.length > 0) kinds.push(arraysLike(arrays, constants));
  if (objects.length > 0) kinds.push(objectsLike(objects, constants, call));
  return fc.oneof(...kinds);
}

function numbersLike(seen: readonly number[], constants: Constants): Arbitrary<number> {
  const areWhole = seen.every(Number.isInteger);
  const nudges = areWhole ? [-1, 0, 1] : [-1, -0.01, 0, 0.01, 1];
  const around = (value: number): number[] => nudges.map((nudge) => Number((value + nudge).toPrecision(15)));
  const mentioned = [0, ...constants.numbers].map((value) => (areWhole ? Math.trunc(value) : value));
  const low = Math.floor(seen.reduce((a, b) => Math.min(a, b), 0)) - 2;
  const span = Math.ceil(seen.reduce((a, b) => Math.max(a, b), 0)) + 2 - low;
  const stride = Math.ceil(span / MAX_SPAN);
  const between = Array.from({ length: Math.floor(span / stride) + 1 }, (_, index) => low + index * stride);
  const boundaries = [...mentioned.flatMap(around), ...mentioned.flatMap((value) => [value - 2, value + 2])];
  const pool = weighted([seen, 1], [seen.flatMap(around), 1], [boundaries, 3], [between, 1]);
  return oneFrom(pool.filter(Number.isFinite).sort((a, b) => Math.abs(a) - Math.abs(b) || b - a));
}

function stringsLike(seen: readonly string[], constants: Constants): Arbitrary<string> {
  const mentioned = [...constants.strings].filter(({ length }) => length <= MAX_STRING_CONSTANT);
  const nearMisses = seen.flatMap((text) => [
    text.toLowerCase(),
    `${text} x`,
    `x ${text}`,
    text.slice(0, -1),
    "",
  ]);
  return oneFrom(weighted([seen, 6], [mentioned, 2], [nearMisses, 1]));
}

function arraysLike(seen: readonly unknown[][], constants: Constants): Arbitrary<unknown[]> {
  const fc = fastCheck();
  const [first = []] = seen;
  const items = seen.flat();
  if (items.length === 0) return fc.constant([]);
  const isTuple =
    seen.every(({ length }) => length === first.length) && new Set(first.map((item) => typeof item)).size > 1;
  const column = (index: number): unknown[] => seen.map((tuple) => tuple[index]);
  if (isTuple) return fc.tuple(...first.map((_, index) => deriveInputs(column(index), constants)));
  const longest = seen.reduce((most, { length }) => Math.max(most, length), 0);
  return fc.array(deriveInputs(items, constants), { maxLength: longest + 1, size: "max" });
}

function objectsLike(
  seen: readonly Record<string, unknown>[],
  constants: Constants,
  call?: string,
): Arbitrary<unknown> {
  const keys = [...new Set(seen.flatMap(Object.keys))];
  const valuesOf = (key: string): unknown[] =>
    seen.filter((sample) => Object.hasOwn(sample, key)).map((sample) => sample[key]);
  const fields = keys.map(
    (key) =>
      [
        key,
        key === "call" && call !== undefined
          ? fastCheck().constant(call)
          : deriveInputs(valuesOf(key), constants),
      ] as const,
  );
  const requiredKeys = keys.filter((key) => valuesOf(key).length === seen.length);
  return fastCheck().record(Object.fromEntries(fields), { requiredKeys });
}

/** Repeats each group's values so that the group takes its share of the pool. */
function weighted<Value>(...groups: [values: readonly Value[], share: number][]): Value[] {
  return groups.flatMap(([values, share]) => {
    const distinct = [...new Set(values)];
    const copies = Math.ceil((POOL_SHARE * share) / distinct.length);
    return distinct.flatMap((value) => Array<Value>(copies).fill(value));
  });
}

/** Picks evenly, and shrinks towards the start of the pool. */
function oneFrom<Value>(pool: readonly Value[]): Arbitrary<Value> {
  const fc = fastCheck();
  return fc.noBias(fc.nat(pool.length - 1)).map(
    (index) => pool[index] as Value,
    (value) => pool.indexOf(value as Value),
  );
}
