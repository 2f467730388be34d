const PLACES = 3;

/** Rounds to the places that engines print, which hides last-bit differences between machines. Never `-0`. */
export function rounded(value: number): number {
  const result = Number(value.toFixed(PLACES));
  return result === 0 ? 0 : result;
}

/** The text of `rounded(value)`, with every place written. */
export function fixed(value: number): string {
  return rounded(value).toFixed(PLACES);
}
