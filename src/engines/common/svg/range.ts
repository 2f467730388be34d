import { rounded } from "../decimals";

export interface Range {
  readonly least: number;
  readonly most: number;
}

export function rangeOf(values: readonly number[]): Range {
  return {
    least: values.reduce((least, value) => Math.min(least, value), Infinity),
    most: values.reduce((most, value) => Math.max(most, value), -Infinity),
  };
}

/** The smallest of …, 0.5, 1, 2, 5, 10, … that is at least `rough`. */
export function roundStep(rough: number): number {
  // Decimal text is exact on every machine, which Math.log10 and ** need not be.
  const [digits, exponent] = rough.toExponential(6).split("e");
  const multiple = [1, 2, 5].find((each) => each >= Number(digits)) ?? 10;
  return Number(`${multiple}e${exponent}`);
}

/** The multiples of `step` in the range. */
export function ticksIn({ least, most }: Range, step: number): number[] {
  const first = Math.ceil(rounded(least / step));
  const last = Math.floor(rounded(most / step));
  return Array.from({ length: last - first + 1 }, (_, index) => rounded((first + index) * step));
}
