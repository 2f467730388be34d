/** A long output, made as it is read, so that it need never be in memory whole. */
export type Pieces = Generator<string, void>;

export function whole(text: string | Pieces): string {
  return typeof text === "string" ? text : [...text].join("");
}

/** A piece for each item, with a separator before all but the first. */
export function* each<Item>(
  items: readonly Item[],
  print: (item: Item, index: number) => string,
  separator = "",
): Pieces {
  for (const [index, item] of items.entries()) yield (index === 0 ? "" : separator) + print(item, index);
}
