import { InputError } from "../common/input-error";
import { requireWithinLimit } from "../common/limits";
import { type Item, RULE_SETS, type RuleSet } from "./rules";

/** Far enough below 2^53 that the longest run still counts exactly. */
export const MAX_MAGNITUDE = 1e15;
const MAX_NAME_OUTPUT = 128 * 2 ** 20;

/** Characters that drive a terminal or reorder its text. A tab is harmless. */
const CONTROL = /(?!\t)[\p{Cc}\p{Cs}\u2028-\u202E\u2066-\u2069]/u;

export function requirePrintable(text: string, line?: number): void {
  const index = text.search(CONTROL);
  if (index < 0) return;
  const code = text.charCodeAt(index).toString(16).toUpperCase().padStart(4, "0");
  throw new InputError(`control character U+${code} is not allowed; remove it`, line);
}

export function requireRuleSet(rules: RuleSet): void {
  if (!RULE_SETS.includes(rules)) throw new InputError(`rules must be one of ${RULE_SETS.join(", ")}`);
}

export function requireDayCount(days: number): void {
  if (!Number.isInteger(days) || days < 1) {
    throw new InputError(`days must be a whole number, 1 or more, not ${String(days)}`);
  }
}

export function requireItems(items: unknown): void {
  if (!Array.isArray(items)) throw new InputError("items must be an array");
  for (const [index, item] of (items as (Partial<Item> | undefined)[]).entries()) {
    if (typeof item?.name !== "string") throw new InputError(`item ${index + 1}: name must be a string`);
    requirePrintable(item.name);
    for (const field of ["sellIn", "quality"] as const) {
      if (!Number.isSafeInteger(item[field])) {
        throw new InputError(`item ${index + 1}: ${field} must be a whole number`);
      }
    }
  }
}

export function requireRunWithinLimits(items: readonly Item[], days: number): void {
  requireWithinLimit(days, "days");
  requireWithinLimit(days * items.length, "rows");
  const nameLengths = items.reduce((sum, item) => sum + item.name.length, 0);
  if (nameLengths * days > MAX_NAME_OUTPUT) {
    throw new InputError("over the limit of 128 MiB of names in a run; shorten them or run fewer days");
  }
}
