import type { Exhibit } from "../../core/diff/exhibit";
import type { Hunk } from "../../core/diff/hunks";
import type { Row, ShownLine } from "../../core/diff/rows";
import { withNothingHidden } from "../harmless";
import { MORE_IN_LINE, placeOf, summaryOf } from "../summary";
import { markup, type Content, type Markup } from "./markup";
import { sentences } from "./parts";
import { showPictures, type Captions } from "./pictures";

/** A difference's summary, its pictures, and its lines side by side. */
export function showExhibit(
  { explanation, before, after }: Exhibit,
  captions: Captions,
  isNew = false,
): Content {
  const summary = [
    sentences(summaryOf(explanation, isNew)),
    (before ?? after) && showPictures(before, after, captions),
  ];
  if (explanation.kind === "bytes" || explanation.hunks.length === 0) return summary;
  return markup`${summary}<table class="sides"><col class="number"><col><col class="number"><col>
<thead><tr>${captions.map((caption) => markup`<th colspan="2" scope="col">${caption}</th>`)}</tr></thead>
${explanation.hunks.map(hunkOf)}</table>${explanation.isComplete ? "" : sentences(["… and more"])}`;
}

function hunkOf(hunk: Hunk): Markup {
  return markup`<tbody>${bandOf(placeOf(hunk))}${hunk.rows.map(rowOf)}</tbody>`;
}

function bandOf(text: string): Markup {
  return markup`<tr><th colspan="4" scope="rowgroup">${text}</th></tr>\n`;
}

function rowOf({ isChanged, before, after, hasMore }: Row): Markup {
  const [left, right] = isChanged ? ["removed", "added"] : ["repeated", ""];
  return markup`<tr>${cellsOf(before, left, "del")}${cellsOf(after, right, "ins")}</tr>\n${hasMore ? bandOf(MORE_IN_LINE) : ""}`;
}

function cellsOf(line: ShownLine | undefined, look: string | undefined, tag: "del" | "ins"): Markup {
  if (line === undefined) return markup`<td class="absent" colspan="2"></td>`;
  const words = line.spans.map(({ text, isChanged }) =>
    isChanged ? markup`<${tag}>${withNothingHidden(text)}</${tag}>` : text,
  );
  return markup`<td class="number ${look}">${line.number}</td><td class="${look}">${words}</td>`;
}
