export type Scrubber = (text: string) => string;

const GUID = /(?<![0-9a-f])[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?![0-9a-f])/gi;
const DAY = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`[T ][0-2]\d:[0-5]\d(?::[0-6]\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?`;
const ISO_DATE = new RegExp(String.raw`(?<!\d)${DAY}(?:${TIME})?(?!\d)`, "g");
// The guards at each end leave versions (1.2.3), addresses and identifiers (v1.25) alone.
const DECIMAL = /-?(?<![\w.])\d+\.\d+(?:e[+-]?\d+)?(?!\.?\d|e[+-]?\d)/gi;

/**
 * Replaces each match with `<label_1>`, `<label_2>` and so on. Equal matches get equal numbers,
 * so the text still shows which values were the same.
 */
export function scrubPattern(pattern: RegExp, label: string): Scrubber {
  const everywhere = new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, "")}g`);
  return (text) => {
    const numbers = new Map<string, number>();
    return text.replace(everywhere, (match) => {
      if (match === "") return match;
      if (!numbers.has(match)) numbers.set(match, numbers.size + 1);
      return `<${label}_${numbers.get(match)}>`;
    });
  };
}

/** Replaces GUIDs with `<guid_1>`, `<guid_2>` and so on. */
export const scrubGuids: Scrubber = scrubPattern(GUID, "guid");

/** Replaces ISO 8601 dates and timestamps with `<date_1>`, `<date_2>` and so on. */
export const scrubDates: Scrubber = scrubPattern(ISO_DATE, "date");

/** Rounds decimal numbers to `digits` places and drops trailing zeros, so 2.9999999 equals 3. */
export function roundNumbers(digits: number): Scrubber {
  if (!Number.isInteger(digits) || digits < 0 || digits > 20) {
    throw new RangeError(`roundNumbers needs a whole number of digits from 0 to 20, not ${digits}`);
  }
  return (text) =>
    text.replace(DECIMAL, (decimal, offset: number) => {
      const size = Math.abs(Number(decimal));
      if (size > Number.MAX_SAFE_INTEGER) return decimal;
      const rounded = withoutTrailingZeros(size.toFixed(digits));
      const isNegativeZero = rounded === "0" && !/\w/.test(text.charAt(offset - 1));
      return decimal.startsWith("-") && !isNegativeZero ? `-${rounded}` : rounded;
    });
}

function withoutTrailingZeros(fixed: string): string {
  return fixed.includes(".") ? fixed.replace(/\.?0+$/, "") : fixed;
}
