import { InputError } from "../common/input-error";
import { contentLines, type Line } from "../common/lines";
import { isFilled, splitCells } from "./cells";
import { requirePrintableOrTab } from "./checks";
import { isSpelling, looksLikeNumber, readName, readWholeNumber } from "./fields";
import { type Columns, DAY_BANNER, findLayout, type Layout } from "./layout";
import { type Item, SULFURAS } from "./rules";

const EMPTY_ROW = /^[\s,;"]*$/;
const TOTAL_ROW = /^(?:grand |sub)?totals?:?$/i;
const LEADING_TAB = /^ *\t(?![ \t]*#)/gm;

/** Reads a stock file: CSV, TSV, or one day pasted from the output. */
export function readStock(text: string): Item[] {
  if (typeof text !== "string") throw new InputError("the stock must be given as a string");

  let lines = filledLines(text);
  let layout = findLayout(lines);
  if (layout.separator === "\t" && layout.columns !== undefined) {
    // Lines come trimmed, which would shift a row whose first cell is empty.
    lines = filledLines(text.replace(LEADING_TAB, '""\t'));
    layout = findLayout(lines);
  }

  const items = lines.filter((line) => line.number > layout.itemsAfter).map((line) => readItem(line, layout));
  if (items.length === 0) {
    throw new InputError(
      'there are no items; write one to a line, as "Aged Brie, 2, 0"',
      layout.itemsAfter || 1,
    );
  }
  return items;
}

function filledLines(text: string): Line[] {
  return [...contentLines(text)].filter((line) => !EMPTY_ROW.test(line.text));
}

function readItem({ text, number }: Line, layout: Layout): Item {
  requirePrintableOrTab(text, number);
  if (DAY_BANNER.test(text)) throw new InputError("a second day starts here; keep only one day", number);
  const cells = splitCells(text, layout.separator);
  if (cells === undefined) throw new InputError("a quote is not closed on this line", number);

  const columns = layout.columns ?? columnsWithoutHeader(cells, number);
  const nameParts = cells.splice(columns.name, countNameCells(cells, columns, layout, number));
  cells.splice(columns.name, 0, nameParts.join(","));
  const name = readName(cells[columns.name] ?? "", number);
  if (TOTAL_ROW.test(name)) {
    throw new InputError(`"${name}" looks like a row of sums; remove it, or rename the item`, number);
  }
  return {
    name,
    sellIn: readWholeNumber(cells[columns.sellIn] ?? "", "sellIn", number),
    quality: readWholeNumber(cells[columns.quality] ?? "", "quality", number),
  };
}

function columnsWithoutHeader(cells: readonly string[], line: number): Columns {
  if (cells.length < 3) {
    throw new InputError(
      "expected a name, sellIn and quality, separated by commas, semicolons or tabs",
      line,
    );
  }
  const name = Math.min(cells.findIndex(isFilled), cells.length - 3);
  return { name, sellIn: name + 1, quality: name + 2, count: name + 3 };
}

/** A name with an unquoted comma spreads over several cells; a stray column must not pass for one. */
function countNameCells(cells: readonly string[], columns: Columns, layout: Layout, line: number): number {
  const surplus = cells.length - columns.count;
  const hasCommas = layout.separator === ",";
  if (surplus <= 1 && hasCommas && isSpelling(cells.slice(columns.name, columns.name + 2).join(), SULFURAS)) {
    return 2;
  }
  if (surplus <= 0) return 1;

  const parts = cells.slice(columns.name, columns.name + surplus + 1);
  const readsAsProse = !parts.some(looksLikeNumber) && parts.slice(1).every((part) => /^\s+\S/.test(part));
  if (hasCommas && (layout.pasted || readsAsProse)) return parts.length;
  throw new InputError(
    `expected ${columns.count} columns but found ${cells.length}; quote the name, or give every column a heading`,
    line,
  );
}
