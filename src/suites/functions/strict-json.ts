import { lineAt } from "../../core/code/lines";

const TOKEN = /("(?:[^"\\]|\\.)*")(\s*:)?|[{}]/g;

/** `JSON.parse` drops the first of two fields with one name, and a merge can easily leave two. */
export function parseStrictly(text: string): unknown {
  const value: unknown = JSON.parse(text);
  const objects: Map<unknown, number>[] = [];
  for (const { 0: token, 1: quoted = "", 2: colon, index } of text.matchAll(TOKEN)) {
    if (token === "{") objects.push(new Map());
    if (token === "}") objects.pop();
    if (colon === undefined) continue;
    const name: unknown = JSON.parse(quoted);
    const first = objects.at(-1)?.get(name);
    if (first !== undefined)
      throw new Error(
        `line ${lineAt(text, index)} has the name ${quoted}, which line ${lineAt(text, first)} has too`,
      );
    objects.at(-1)?.set(name, index);
  }
  return value;
}
