import { literally } from "./literally";
import type { Scrubber } from "./scrub";

// A string, a bracket, a comma or a line end, or a run of anything else.
const TOKEN = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\.)*'|[^"'[\]{}(),\n]+|[^]/y;

/**
 * Replaces the values of these fields, at any depth, with `<id_1>`, `<id_2>` and so on. Equal values get equal
 * numbers. It reads returned values, JSON, and what `console.log` prints.
 */
export function scrubFields(...names: string[]): Scrubber {
  if (names.length === 0 || names.some((name) => typeof name !== "string" || name === ""))
    throw new TypeError('scrubFields needs the names of fields, as in scrubFields("id", "createdAt")');
  const key = new RegExp(
    String.raw`(?<=(?:^|[{,])[ \t]{0,200})(["']?)(${names.map(literally).join("|")})\1: ?`,
    "gm",
  );
  return (text) => {
    const numbers = new Map<string, string[]>();
    let [scrubbed, copiedUpTo] = ["", 0];
    for (const { 0: lead, 2: name = "", index } of text.matchAll(key)) {
      const start = index + lead.length;
      const value = index < copiedUpTo ? "" : valueAt(text, start);
      if (value === "") continue;
      const seen = numbers.get(name) ?? [];
      numbers.set(name, seen);
      scrubbed += `${text.slice(copiedUpTo, start)}<${name}_${seen.indexOf(value) + 1 || seen.push(value)}>`;
      copiedUpTo = start + value.length;
    }
    return scrubbed + text.slice(copiedUpTo);
  };
}

/** Empty if a bracket is never closed, so that a stray one cannot hide the rest of the text. */
function valueAt(text: string, start: number): string {
  let depth = 0;
  let end = (TOKEN.lastIndex = start);
  for (let token = TOKEN.exec(text)?.[0]; token !== undefined; token = TOKEN.exec(text)?.[0]) {
    if (depth === 0 && /^[\]}),\n]$/.test(token)) break;
    depth += /^[[{(]$/.test(token) ? 1 : /^[\]})]$/.test(token) ? -1 : 0;
    end = TOKEN.lastIndex;
  }
  return depth === 0 ? text.slice(start, end).trimEnd() : "";
}
