export const SEPARATORS = ["\t", ";", ","] as const;
export type Separator = (typeof SEPARATORS)[number];

// "Potion #9" is a name, so a comment's # has a space after it, or follows a number.
const COMMENT = /(?:^|\s)#(?:\s|$)|(?<=\d\s{0,40})#/;
const CELLS_BEFORE_A_COMMENT = 2;

/**
 * The cells of one line, unquoted but not trimmed, without a trailing comment or trailing empty cells.
 * Unlike strict CSV it allows spaces around a quoted cell. Undefined if a quote is never closed.
 */
export function splitCells(text: string, separator: Separator): string[] | undefined {
  const cells: string[] = [];
  let start = 0;
  while (start <= text.length) {
    const quoted = readQuoted(text, start, separator);
    if (quoted === undefined) return undefined;

    const found = text.indexOf(separator, quoted.end);
    const end = found < 0 ? text.length : found;
    const rest = text.slice(quoted.end, end);
    const comment = cells.length < CELLS_BEFORE_A_COMMENT ? -1 : rest.search(COMMENT);
    cells.push(quoted.content + (comment < 0 ? rest : rest.slice(0, comment)));
    if (comment >= 0) break;
    start = end + 1;
  }
  return cells.slice(0, cells.findLastIndex(isFilled) + 1);
}

export function isFilled(cell: string): boolean {
  return cell.trim() !== "";
}

/** The quoted part with which a cell opens, which may be nothing, and where that part ends. */
function readQuoted(
  text: string,
  start: number,
  separator: Separator,
): { content: string; end: number } | undefined {
  let open = start;
  while (text[open] !== separator && /\s/.test(text.charAt(open))) open += 1;
  if (text[open] !== '"') return { content: "", end: start };

  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) return undefined;
  return { content: text.slice(open + 1, close).replaceAll('""', '"'), end: close + 1 };
}
