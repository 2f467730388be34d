import { InputError } from "../common/input-error";
import { requireItems } from "./checks";
import type { Day } from "./simulate";

/** The kata's own table, with a blank line between days. */
export function printDays(days: readonly Day[]): string {
  requireDays(days);
  return days.map(printDay).join("\n");
}

function printDay({ day, items }: Day): string {
  const rows = items.map(({ name, sellIn, quality }) => `${name}, ${sellIn}, ${quality}\n`);
  return `-------- day ${day} --------\nname, sellIn, quality\n${rows.join("")}`;
}

/** JSON with a line for each item, so that a diff of it shows whole items. */
export function printJson(days: readonly Day[]): string {
  const entries = days.map(({ day, items }) => {
    const rows = items.map((item) => `    ${JSON.stringify(item)}`);
    return `  {"day":${day},"items":[\n${rows.join(",\n")}\n  ]}`;
  });
  return `{"days":[\n${entries.join(",\n")}\n]}\n`;
}

function requireDays(days: unknown): void {
  if (!Array.isArray(days)) throw new InputError("days must be an array, as simulate returns");
  for (const entry of days as (Partial<Day> | undefined)[]) {
    if (!Number.isInteger(entry?.day)) throw new InputError("each day needs a whole number as its day");
    requireItems(entry?.items);
  }
}
