// A file's code, with stretches of it marked and notes between its lines.
import { lineAt } from "../../core/code/lines";
import type { Range } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { counted } from "../wording";
import { markup, type Content, type Markup } from "./markup";

export interface Mark extends Range {
  readonly look: "unreached" | "hole";
}

export interface SourceNote {
  /** It goes under the line that holds this offset. */
  readonly offset: number;
  readonly row: Content;
}

const CONTEXT = 3;
const SHORTEST_FOLD = 4;

/** Lines far from any mark or note are folded. */
export function annotatedSource(
  source: string,
  marks: readonly Mark[],
  notes: readonly SourceNote[] = [],
): Markup {
  const [marksAt, notesAt] = [new Map<number, Mark[]>(), new Map<number, Content[]>()];
  for (const mark of marks)
    for (let line = lineAt(source, mark.start); line <= lineAt(source, mark.end); line++)
      addToGroup(marksAt, line, mark);
  for (const { offset, row } of notes) addToGroup(notesAt, lineAt(source, offset), row);
  const around = Array.from({ length: 2 * CONTEXT + 1 }, (_, index) => index - CONTEXT);
  const wanted = new Set(
    [...marksAt.keys(), ...notesAt.keys()].flatMap((line) => around.map((step) => line + step)),
  );

  const groups: { isWanted: boolean; rows: Markup[] }[] = [];
  let start = 0;
  for (const [index, text] of source.trimEnd().split("\n").entries()) {
    const line = index + 1;
    if (groups.at(-1)?.isWanted !== wanted.has(line)) groups.push({ isWanted: wanted.has(line), rows: [] });
    const code = marked(source, { start, end: start + text.trimEnd().length }, marksAt.get(line) ?? []);
    groups
      .at(-1)
      ?.rows.push(markup`<tr><td class="number">${line}</td><td>${code}</td></tr>\n${notesAt.get(line)}`);
    start += text.length + 1;
  }
  const bodies = groups.map(({ isWanted, rows }) =>
    isWanted || rows.length < SHORTEST_FOLD
      ? markup`<tbody>${rows}</tbody>`
      : markup`<tbody><tr><th colspan="2"><button type="button" class="unfold">Show ${counted(rows.length, "line")}</button></th></tr></tbody><tbody hidden>${rows}</tbody>`,
  );
  return markup`<table class="source"><col class="number"><col>\n${bodies}</table>`;
}

function marked(source: string, line: Range, marks: readonly Mark[]): Content {
  const inner = marks
    .flatMap(({ start, end }) => [start, end])
    .filter((at) => line.start < at && at < line.end);
  const cuts = [...new Set([line.start, ...inner])].sort((a, b) => a - b);
  return cuts.map((from, index) => {
    const text = source.slice(from, cuts[index + 1] ?? line.end);
    const looks = new Set(
      marks.filter(({ start, end }) => start <= from && from < end).map(({ look }) => look),
    );
    return looks.size === 0 || text === ""
      ? text
      : markup`<mark class="${[...looks].join(" ")}">${text}</mark>`;
  });
}
