// A changed regular expression may differ on few texts, which are far cheaper to find here than by running the code.
import { commonPrefixLength, commonSuffixLength } from "../../core/diff/common-ends";
import { TIMED_OUT, withinTimeSync } from "../../run/sandbox/time-limit";
import type { Chance } from "../chance";
import type { Hints } from "../knowledge/hints";
import { parsePattern, sampleOf } from "./pattern-sample";

type Written = Hints["patterns"][number];

const MAX_PATTERNS = 20;
const SAMPLES = 300;
const KEPT = 5;
/** A pattern may backtrack for ever, even on a short text. */
const LIMIT_MS = 500;

/** Texts that each pattern matches in another way than the one most like it, which is likely its other version. */
export function tellingTexts(patterns: readonly Written[], chance: Chance): string[] {
  const distinct = [...new Map(patterns.map((each) => [spelt(each), each])).values()].slice(0, MAX_PATTERNS);
  return distinct.flatMap((own) => {
    const [nearest] = distinct
      .filter((other) => other !== own)
      .sort((a, b) => sharedLength(own, b) - sharedLength(own, a));
    const pattern = parsePattern(...own);
    if (!nearest || !pattern || 2 * sharedLength(own, nearest) < own[0].length) return [];
    const made = Array.from({ length: SAMPLES }, () => sampleOf(pattern, chance));
    const samples = new Set(own[1].includes("i") ? made.flatMap((text) => [text, text.toUpperCase()]) : made);
    const telling = withinTimeSync(LIMIT_MS, () =>
      [...samples].filter((text) => matchOf(own, text) !== matchOf(nearest, text)),
    );
    return telling === TIMED_OUT ? [] : telling.slice(0, KEPT);
  });
}

function spelt([source, flags]: Written): string {
  return `${source}/${flags}`;
}

function sharedLength([a]: Written, [b]: Written): number {
  const prefix = commonPrefixLength(a, b);
  return prefix + commonSuffixLength(a, b, prefix);
}

function matchOf(pattern: Written, text: string): string {
  try {
    return JSON.stringify(new RegExp(...pattern).exec(text));
  } catch {
    // Its syntax is newer than this Node.
    return "";
  }
}
