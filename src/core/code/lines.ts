const starts = new Map<string, number[]>();
const REMEMBERED = 8;

/** The line of an offset, counted from 1. */
export function lineAt(source: string, offset: number): number {
  const offsets = starts.get(source) ?? [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
  if (starts.size === REMEMBERED && !starts.has(source)) starts.clear();
  starts.set(source, offsets);
  let [low, high] = [0, offsets.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

/** Each line in turn, without its line end. */
export function lineRangesOf(source: string): { start: number; end: number }[] {
  let next = 0;
  return source.split("\n").map(({ length }) => {
    const start = next;
    next += length + 1;
    return { start, end: start + length };
  });
}
