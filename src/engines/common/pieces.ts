/** A long output, made as it is read, so that it need never be in memory whole. */
export type Pieces = Generator<string, void>;

export function whole(text: string | Pieces): string {
  return typeof text === "string" ? text : [...text].join("");
}

/** A piece for each item, with a separator before all but the first. It returns how many there were. */
export function* each<Item>(
  items: Iterable<Item>,
  print: (item: Item, index: number) => string,
  separator = "",
): Generator<string, number> {
  let index = 0;
  for (const item of items) yield (index === 0 ? "" : separator) + print(item, index++);
  return index;
}

/** As `flatMap`, but each item is mapped only when its turn comes. */
export function* flatMapped<Item>(
  items: Iterable<Item>,
  map: (item: Item, index: number) => Iterable<string>,
): Pieces {
  let index = 0;
  for (const item of items) yield* map(item, index++);
}
