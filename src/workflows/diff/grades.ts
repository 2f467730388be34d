// Whether a caller could meet a difference.
import { both, type Both } from "../../core/both";
import type { JsonInput } from "../../core/json-input";
import { isMisuse } from "../../core/observation";
import { soleTextOf, type Outcome } from "../../core/outputs";
import type { Space } from "../../search/kinds/input-kind";
import type { Trial } from "../../search/sides";

/** In the order of the report. Only the first fails a comparison. */
export const GRADES = ["caller", "odd", "internal"] as const;
export type Grade = (typeof GRADES)[number];

/** Only scripts can be told to be odd. */
export type Judge = Pick<Space, "breaksTypes" | "isExotic" | "isAnswered">;

const ODD = 10;
const FLAWS = { none: 0, odd: 2, misuse: 3, unreal: Infinity };

/** A reader would rather see the call that a real caller is likeliest to make. */
export function oddnessOf(
  { input, before, after }: Trial,
  { breaksTypes, isExotic, isAnswered }: Judge,
): number {
  const flaws = [before, after].map(({ flaw }) => FLAWS[flaw ?? "none"]);
  if (breaksTypes === undefined) return Math.max(...flaws);
  // A call that fails or gives nonsense on one side only has been mended, or broken.
  const isNonsense =
    Math.min(...flaws) > 0 && (isMisuse(before) || isMisuse(after) || before.hasThrown === after.hasThrown);
  const isOdd =
    isNonsense ||
    breaksTypes(input) ||
    isExotic?.(input) === true ||
    isAnswered?.(before.crash ? after : before) === false;
  return (isOdd ? ODD : 0) + Math.max(...flaws) + Number(mayBeExcused(input));
}

export function isOdd(trial: Trial, judge: Judge): boolean {
  return judge.breaksTypes !== undefined && oddnessOf(trial, judge) >= ODD;
}

/** Nothing about it hints that it may yet turn out to be odd. */
export function isPlain(trial: Trial, judge: Judge): boolean {
  return judge.breaksTypes === undefined || (!isOdd(trial, judge) && !mayBeExcused(trial.input));
}

/** A difference is odd if its script passes such a value, and the two texts are the same once `masked`. */
const EXCUSES = [
  // `a && a.b` hands back the `null` that it was given, where `a?.b` gives `undefined`.
  {
    value: /\bnull\b/,
    masked: (text: string): string => text.replace(/^null\n/gm, "").replace(/\bnull\b/g, "undefined"),
  },
  // The two sides lie in different folders, which a path that leads out of the project can see.
  // One is a temporary copy. Without a `sign` of that, the texts may hold routes that really differ.
  {
    value: /['"/\\]\.\.['"/\\]/,
    sign: "<temp>",
    masked: (text: string): string =>
      text.replace(/(?<=["' ])(?:<temp>|<home>|\/|[A-Z]:[/\\])[^\s"']*/g, "a path"),
  },
];

export function isExcused(input: JsonInput, outcomes: Both<Outcome>): boolean {
  const { before, after } = both((side) => soleTextOf(outcomes[side]) ?? side);
  return EXCUSES.some(
    ({ value, sign = "", masked }) =>
      passes(input, value) && (before + after).includes(sign) && masked(before) === masked(after),
  );
}

function mayBeExcused(input: JsonInput): boolean {
  return EXCUSES.some(({ value }) => passes(input, value));
}

function passes(input: JsonInput, value: RegExp): boolean {
  return (JSON.parse(input) as string[]).some((step) => !step.startsWith("reply(") && value.test(step));
}
