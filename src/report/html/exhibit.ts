import type { Hunk } from "../../core/diff/hunks";
import type { Exhibit } from "../../core/diff/exhibit";
import type { Row, ShownLine } from "../../core/diff/rows";
import type { Picture } from "../../core/picture";
import { placeOf, summaryOf } from "../summary";
import { Markup, markup, type Content } from "./markup";
import { sentences } from "./page";

type Captions = readonly [before: string, after: string];

/** A difference's summary, its pictures, and its lines side by side. */
export function showExhibit(
  { explanation, before, after }: Exhibit,
  captions: Captions,
  isNew = false,
): Content {
  const pictures =
    before || after
      ? markup`<div class="pictures">${figure(before, captions[0])}${figure(after, captions[1])}</div>`
      : "";
  const summary = [sentences(summaryOf(explanation, isNew)), pictures];
  if (explanation.kind === "bytes" || explanation.hunks.length === 0) return summary;
  return markup`${summary}<table><col class="number"><col><col class="number"><col>
<thead><tr>${captions.map((caption) => markup`<th colspan="2" scope="col">${caption}</th>`)}</tr></thead>
${explanation.hunks.map(hunkOf)}</table>${explanation.isComplete ? "" : sentences(["… and more"])}`;
}

/** A browser runs no script in an image, and fetches nothing for it. */
function figure(picture: Picture | undefined, caption: string): Markup {
  const image =
    picture &&
    markup`<img alt="${caption}" src="data:${picture.type};base64,${new Markup(picture.bytes.toString("base64"))}">`;
  return markup`<figure><figcaption>${caption}</figcaption>${image ?? "No picture"}</figure>`;
}

function hunkOf(hunk: Hunk): Markup {
  return markup`<tbody><tr><th colspan="4" scope="rowgroup">${placeOf(hunk)}</th></tr>\n${hunk.rows.map(rowOf)}</tbody>`;
}

function rowOf({ isChanged, before, after }: Row): Markup {
  const [left, right] = isChanged ? ["removed", "added"] : ["", ""];
  return markup`<tr>${cellsOf(before, left, "del")}${cellsOf(after, right, "ins")}</tr>\n`;
}

function cellsOf(line: ShownLine | undefined, look: string | undefined, tag: "del" | "ins"): Markup {
  if (line === undefined) return markup`<td></td><td></td>`;
  const words = line.spans.map(({ text, isChanged }) =>
    isChanged ? markup`<${tag}>${text}</${tag}>` : text,
  );
  return markup`<td class="number ${look}">${line.number}</td><td class="${look}">${words}</td>`;
}
