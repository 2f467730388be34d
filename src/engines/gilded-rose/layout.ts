import { InputError } from "../common/input-error";
import type { Line } from "../common/lines";
import { isFilled, type Separator, SEPARATORS, splitCells } from "./cells";
import { looksLikeNumber } from "./fields";
import type { Item } from "./rules";

export interface Columns extends Readonly<Record<keyof Item, number>> {
  readonly count: number;
}

export interface Layout {
  readonly separator: Separator;
  /** Absent if the file has no header. */
  readonly columns?: Columns;
  /** The number of the line on which the header ends, or else the preamble; 0 if there is neither. */
  readonly itemsAfter: number;
  /** Whether this is a day of our own output, which never quotes a name. */
  readonly pasted: boolean;
}

/** Headings in lower case without spaces. If a header has two for one field, the earlier here wins. */
const HEADINGS: Record<keyof Item, readonly string[]> = {
  name: ["name", "itemname", "productname", "item", "product"],
  sellIn: ["sellin", "sellindays", "daysleft", "days"],
  quality: ["quality"],
};

export const DAY_BANNER = /^-{2,}\s*day\s+\d+\s*-{2,}$/i;
const SEPARATOR_HINT = /^"?sep=/i;

/** Looks for the header, or else the first item, which shows what the separator is. */
export function findLayout(lines: readonly Line[]): Layout {
  let itemsAfter = 0;
  let pasted = false;
  for (const line of lines) {
    if (DAY_BANNER.test(line.text)) pasted = true;
    if (DAY_BANNER.test(line.text) || SEPARATOR_HINT.test(line.text)) itemsAfter = line.number;

    for (const separator of SEPARATORS) {
      const cells = splitCells(line.text, separator) ?? [];
      const columns = readHeader(cells, line.number);
      if (columns !== undefined) return { separator, columns, itemsAfter: line.number, pasted };
      if (looksLikeItem(cells)) return { separator, itemsAfter, pasted };
    }
  }
  // No line is right, so the separator serves only to word the error.
  const first = lines.find((line) => line.number > itemsAfter);
  const separator = SEPARATORS.find((candidate) => first?.text.includes(candidate)) ?? ",";
  return { separator, itemsAfter, pasted };
}

function looksLikeItem(cells: readonly string[]): boolean {
  const filled = cells.filter(isFilled);
  return filled.length >= 3 && filled.slice(-2).every(looksLikeNumber);
}

function readHeader(cells: readonly string[], line: number): Columns | undefined {
  const keys = cells.map(headingKey);
  const fields = Object.values(HEADINGS).filter((headings) => headings.some((key) => keys.includes(key)));
  if (fields.length < 2) return undefined;

  const columnOf = (field: keyof Item): number => {
    const key = HEADINGS[field].find((heading) => keys.includes(heading));
    if (key === undefined) throw new InputError(`the header has no ${field} column`, line);
    if (keys.indexOf(key) !== keys.lastIndexOf(key)) {
      throw new InputError(`the header has two ${field} columns; remove one`, line);
    }
    return keys.indexOf(key);
  };
  return {
    name: columnOf("name"),
    sellIn: columnOf("sellIn"),
    quality: columnOf("quality"),
    count: cells.length,
  };
}

/** "Sell In (days)" and "sell_in" both become "sellin". */
function headingKey(cell: string): string {
  return cell
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\([^()]*\)|\[[^[\]]*\]|[\s_.:-]/g, "");
}
