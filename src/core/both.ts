/** One value for each side of a comparison. */
export type Both<Value> = {
  readonly before: Value;
  readonly after: Value;
};

export type SideName = keyof Both<unknown>;

export const SIDE_NAMES: readonly SideName[] = ["before", "after"];

export function both<Value>(valueOn: (side: SideName) => Value): Both<Value> {
  return { before: valueOn("before"), after: valueOn("after") };
}

/** Works on the two sides at the same time. */
export async function bothAtOnce<Value>(work: (side: SideName) => Promise<Value>): Promise<Both<Value>> {
  const [before, after] = await Promise.all([work("before"), work("after")]);
  return { before, after };
}
