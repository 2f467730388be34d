import { createHash } from "node:crypto";
import { groupBy } from "../../core/group-by";
import type { Crash } from "../../core/outputs";
import { crashLines } from "../case";
import { grouped, PLAIN } from "../style";
import { SCRIPT, STYLE } from "./assets";
import { Markup, markup, type Content } from "./markup";

export interface Entry {
  readonly kind: string;
  readonly tone: "good" | "bad" | "open";
  readonly name: string;
  readonly body?: Content;
}

interface Page {
  readonly command: string;
  readonly headline: string;
  readonly notes: readonly string[];
  readonly entries: readonly Entry[];
}

const MAX_OPEN = 10;

/** One file that needs nothing else. Its policy lets no script run but ours, and nothing be fetched. */
export function pageOf({ command, headline, notes, entries }: Page): string {
  const scriptHash = createHash("sha256").update(SCRIPT).digest("base64");
  const kinds = [...groupBy(entries, ({ kind }) => kind)].map(
    ([kind, { length }]) =>
      markup`<label><input type="checkbox" value="${kind}" checked> ${kind} (${grouped(length)})</label>\n`,
  );
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>${command}: ${headline}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header><code>${command}</code><h1>${headline}</h1>${sentences(notes)}</header>
<nav aria-label="Filters"><input type="search" aria-label="Filter by name" placeholder="Filter by name (press /)">
${kinds}<output></output></nav>
<main>
${entries.map((entry, index) => entryOf(entry, index < MAX_OPEN))}</main>
<script>${new Markup(SCRIPT)}</script>
</body>
</html>
`.source;
}

export function sentences(texts: readonly string[]): Content {
  return texts.map((text) => markup`<p>${text}</p>`);
}

export function crashOf(crash: Crash): Content {
  return crashLines(crash, PLAIN).map((line) => markup`<pre>${line}</pre>`);
}

function entryOf({ kind, tone, name, body }: Entry, isOpen: boolean): Markup {
  const title = markup`<span class="kind">${kind}</span> <span class="name">${name}</span>`;
  const attributes = markup`class="entry ${tone}" data-kind="${kind}"`;
  if (body === undefined) return markup`<div ${attributes}><div class="title">${title}</div></div>\n`;
  return markup`<details ${attributes}${isOpen ? " open" : ""}><summary class="title">${title}</summary><div class="body">${body}</div></details>\n`;
}
