// Finds the fields and items of data in a text: a returned value, JSON, or what `console.log` prints.
import { literally } from "./literally";

/** A string, a bracket, a comma or a line end, or a run of anything else. */
export const TOKEN = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\.)*'|[^"'[\]{}(),\n]+|[^]/y;
const KEY = /^\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([\w$]+)): ?/;

export interface Part {
  /** Such as `.items[2].id`. */
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

interface Holder {
  readonly path: string;
  readonly isList: boolean;
  readonly parts: Part[];
  count: number;
  from: number;
}

/** Each value that lies inside brackets which are closed, the inner before the outer. */
export function partsIn(text: string): Part[] {
  const [found, open] = [[] as Part[], [] as Holder[]];
  const partOf = ({ path, isList, count, from }: Holder, to: number): Part => {
    const item = text.slice(from, to);
    const [lead = /^\s*/.exec(item)?.[0] ?? "", ...names] = (isList ? undefined : KEY.exec(item)) ?? [];
    const step = isList ? `[${count}]` : `.${(names.find(Boolean) ?? "").replaceAll(".", "\\.")}`;
    return { path: path + step, start: from + lead.length, end: from + item.trimEnd().length };
  };
  for (const { 0: token, index } of text.matchAll(new RegExp(TOKEN, "gy"))) {
    const holder = open.at(-1);
    if (/^[[{(]$/.test(token))
      open.push({
        path: holder ? partOf(holder, index).path : "",
        isList: token === "[",
        parts: [],
        count: 0,
        from: index + 1,
      });
    if (!holder || !/^[\]}),]$/.test(token)) continue;
    const part = partOf(holder, index);
    if (part.start < part.end) holder.parts.push(part);
    [holder.count, holder.from] = [holder.count + 1, index + 1];
    if (token !== ",") for (const each of open.pop()?.parts ?? []) (open.at(-1)?.parts ?? found).push(each);
  }
  return found;
}

/** It matches at any depth, unless it starts with `$`. In a list, `[*]` is every item. */
export function pathPattern(path: string, ending = ""): RegExp {
  const steps = literally(path.replace(/^\$/, "").replace(/^(?=[^.[])/, "."));
  return new RegExp(
    `${path.startsWith("$") ? "^" : ""}${steps.replaceAll(literally("[*]"), String.raw`\[\d+]`)}${ending}$`,
  );
}
