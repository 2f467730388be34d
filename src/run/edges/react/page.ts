// How a transcript shows a page. Users' approved files hold this text.
import { dom, isElement, childrenOf, tidyText, type Element, type Part } from "./dom";

/** These tie elements together or serve tests. React makes up some of them from the shape of its tree. */
const UNSEEN =
  /^(?:id|for|data-test.*|data-reactroot|aria-(?:labelledby|describedby|controls|owns|activedescendant)|value|checked|selected)$/;

/** An outline, with a line for each element. A bare `div` or `span` that only wraps others has none. */
export function pageLines(): string[] {
  const { title, body } = dom().document;
  return [...(title === "" ? [] : [`title: ${title}`]), ...linesInside(body, "")];
}

/**
 * The lines that have gone and come, each with its number, so that their order is pinned too.
 * The library that reports use has a time limit and may change, and neither may alter a master.
 */
export function changesBetween(before: readonly string[], after: readonly string[]): string[] {
  if (before.length === 0) return [...after];
  // How many lines the two have in common, from each pair of places on.
  const common = Array.from({ length: before.length + 1 }, () => new Uint16Array(after.length + 1));
  const at = (old: number, now: number): number => common[old]?.[now] ?? 0;
  for (let old = before.length - 1; old >= 0; old--)
    for (let now = after.length - 1; now >= 0; now--)
      (common[old] as Uint16Array)[now] =
        before[old] === after[now] ? at(old + 1, now + 1) + 1 : Math.max(at(old + 1, now), at(old, now + 1));
  const changes: string[] = [];
  let [gone, come] = [[] as number[], [] as number[]];
  const endChange = (): void => {
    const [first = 0, last = first] = [gone[0], gone.at(-1)];
    const place = first === last ? `${first + 1}` : `${first + 1}-${last + 1}`;
    // Lines that have only been replaced need no mention.
    if (gone.length > 0 && gone.length !== come.length)
      changes.push(`gone ${place}: ${before[first]?.trim()}${first === last ? "" : " …"}`);
    for (const line of come)
      changes.push(`${gone.length === come.length ? "now" : "new"} ${line + 1}: ${after[line]}`);
    [gone, come] = [[], []];
  };
  for (let [old, now] = [0, 0]; old < before.length || now < after.length;) {
    if (before[old] === after[now]) {
      endChange();
      [old, now] = [old + 1, now + 1];
    } else if (old < before.length && at(old + 1, now) >= at(old, now + 1)) gone.push(old++);
    else come.push(now++);
  }
  endChange();
  return changes;
}

function linesInside(parent: Part, indent: string): string[] {
  const lines: string[] = [];
  let text = "";
  const endText = (): void => {
    if (tidyText(text) !== "") lines.push(indent + tidyText(text));
    text = "";
  };
  for (const child of childrenOf(parent)) {
    if (child.nodeType === 3) text += child.textContent;
    if (!isElement(child)) continue;
    endText();
    lines.push(...linesOf(child, indent));
  }
  endText();
  return lines;
}

function linesOf(element: Element, indent: string): string[] {
  const details = detailsOf(element);
  const parts = childrenOf(element);
  const isWrapper =
    /^(?:div|span)$/.test(element.localName) && details.length === 0 && parts.every(isElement);
  if (isWrapper) return linesInside(element, indent);
  const head = `${indent}<${[element.localName, ...details].join(" ")}>`;
  if (parts.some(isElement)) return [head, ...linesInside(element, `${indent}  `)];
  return [`${head} ${element.localName === "textarea" ? "" : tidyText(element.textContent)}`.trimEnd()];
}

function detailsOf({ attributes, localName, type = "", value, checked }: Element): string[] {
  const written = [...attributes].flatMap(({ name, value }) => {
    const text = name === "class" ? tidyText(value).split(" ").sort().join(" ") : value;
    if (UNSEEN.test(name) || (text === "" && /^(?:class|style)$/.test(name))) return [];
    return text === "" ? name : `${name}=${JSON.stringify(text)}`;
  });
  const isChoice = /^(?:checkbox|radio)$/.test(type);
  const hasValue = /^(?:input|textarea|select|progress|meter)$/.test(localName) && !isChoice && value !== "";
  return [
    ...written.sort(),
    ...(hasValue ? [`value=${JSON.stringify(value)}`] : []),
    ...(checked ? ["checked"] : []),
  ];
}
