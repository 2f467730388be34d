import { requirePrintable } from "../common/checks";
import { InputError } from "../common/input-error";
import { requireWithinLimit } from "../common/limits";
import type { Item } from "./rules";

/** Far enough below 2^53 that the longest run still counts exactly. */
export const MAX_MAGNITUDE = 1e15;
const MAX_NAME_OUTPUT = 128 * 2 ** 20;

/** A tab is harmless in this table, and may be a stock file's separator. */
export function requirePrintableOrTab(text: string, line?: number): void {
  requirePrintable(text.replaceAll("\t", " "), line);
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
    requirePrintableOrTab(item.name);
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
