// Comparing slices is far quicker than comparing characters, so long runs go by in strides.
const STRIDES = [4096, 1];

export function commonPrefixLength(a: string, b: string): number {
  return commonLength(Math.min(a.length, b.length), (from, to) => a.slice(from, to) === b.slice(from, to));
}

/** The common end that does not overlap the first `prefixLength` characters. */
export function commonSuffixLength(a: string, b: string, prefixLength: number): number {
  return commonLength(
    Math.min(a.length, b.length) - prefixLength,
    (from, to) => a.slice(a.length - to, a.length - from) === b.slice(b.length - to, b.length - from),
  );
}

function commonLength(limit: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const stride of STRIDES) {
    while (length + stride <= limit && isSame(length, length + stride)) length += stride;
  }
  return length;
}
