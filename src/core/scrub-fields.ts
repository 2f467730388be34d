import { applyEdits } from "./code/edits";
import { partsIn, pathPattern, TOKEN } from "./data-in-text";
import { groupBy } from "./group-by";
import { literally } from "./literally";
import type { Scrubber } from "./scrub";

const IS_A_PATH = /^\$[.[]|\[(?:\*|\d+)]|.\../;

/**
 * Replaces the values of these fields, at any depth, with `<id_1>`, `<id_2>` and so on. Equal values get equal
 * numbers. A path such as `items[*].id` takes only the fields that it leads to. It reads returned values, JSON, and what `console.log` prints.
 */
export function scrubFields(...names: string[]): Scrubber {
  if (names.length === 0 || names.some((name) => typeof name !== "string" || name === ""))
    throw new TypeError('scrubFields needs the names of fields, as in scrubFields("id", "createdAt")');
  const scrubbers = [...names.filter((name) => IS_A_PATH.test(name)).map(scrubAlong), scrubNamed(names)];
  return (text) => scrubbers.reduce((scrubbed, scrub) => scrub(scrubbed), text);
}

/** Sorts the items of each list that a path leads to, or with none, of the outermost. It is for a list whose order means nothing. */
export function sortList(path = "$"): Scrubber {
  const isItem = pathPattern(path, String.raw`\[\d+]`);
  return (text) => {
    let list = 0;
    const items = partsIn(text).filter((part) => isItem.test(part.path));
    // Lists that lie in one another would overlap, so only the outer is sorted.
    const outer = items.filter(
      (item) => !items.some((other) => other.start < item.start && item.end < other.end),
    );
    const lists = groupBy(outer, (item) => (item.path.endsWith("[0]") ? ++list : list));
    const edits = [...lists.values()].flatMap((own) => {
      const texts = own.map(({ start, end }) => text.slice(start, end)).sort();
      return own.map((item, at) => ({ ...item, text: texts[at] ?? "" }));
    });
    return applyEdits(text, edits);
  };
}

function scrubAlong(path: string): Scrubber {
  const [pattern, name = "item"] = [pathPattern(path), path.match(/[^.[\]*$\d][^.[\]]*/g)?.at(-1)];
  return (text) => {
    const seen: string[] = [];
    let copiedUpTo = 0;
    const parts = partsIn(text)
      .filter((part) => pattern.test(part.path))
      .sort((a, b) => a.start - b.start);
    const edits = parts.flatMap((part) => {
      if (part.start < copiedUpTo) return [];
      const value = text.slice(part.start, (copiedUpTo = part.end));
      return { ...part, text: `<${name}_${seen.indexOf(value) + 1 || seen.push(value)}>` };
    });
    return applyEdits(text, edits);
  };
}

function scrubNamed(names: readonly string[]): Scrubber {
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
