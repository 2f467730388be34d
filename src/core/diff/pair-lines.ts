import { commonPrefixLength, commonSuffixLength } from "./common-ends";
import type { Block } from "./line-diff";

/** The indexes of a line and of what it became. A removed or an added line has only one. */
export interface Pair {
  readonly before?: number;
  readonly after?: number;
}

const ALIKE = 0.5;
const LOOK_AHEAD = 20;

/** Says which line of a block became which, so that a line added among changed ones stands alone. */
export function* pairLines(
  block: Block,
  before: readonly string[],
  after: readonly string[],
): Generator<Pair> {
  const { beforeEnd, afterEnd } = block;
  let { beforeStart: old, afterStart: now } = block;
  while (old < beforeEnd && now < afterEnd) {
    const facing = likeness(before[old], after[now]);
    const isLopsided = beforeEnd - old !== afterEnd - now;
    const toBeat = isLopsided || facing < ALIKE ? Math.max(facing, ALIKE) : 1;
    const laterAfter = bestLikeness(before[old], after.slice(now + 1, Math.min(afterEnd, now + LOOK_AHEAD)));
    const laterBefore = bestLikeness(
      after[now],
      before.slice(old + 1, Math.min(beforeEnd, old + LOOK_AHEAD)),
    );
    if (laterAfter > toBeat && laterAfter >= laterBefore) yield { after: now++ };
    else if (laterBefore > toBeat) yield { before: old++ };
    else yield { before: old++, after: now++ };
  }
  while (old < beforeEnd) yield { before: old++ };
  while (now < afterEnd) yield { after: now++ };
}

export function areAlike(a: string | undefined, b: string | undefined): boolean {
  return likeness(a, b) >= ALIKE;
}

function bestLikeness(line: string | undefined, candidates: readonly string[]): number {
  return Math.max(0, ...candidates.map((candidate) => likeness(line, candidate)));
}

/** The share of two lines that their common start and end make up. */
function likeness(a = "", b = ""): number {
  const prefix = commonPrefixLength(a, b);
  return (prefix + commonSuffixLength(a, b, prefix)) / Math.max(a.length, b.length);
}
