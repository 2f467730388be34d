import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { groupBy } from "../../core/group-by";
import { commandLine, quoted, type Style } from "../style";
import { grouped } from "../wording";
import { Markup, markup, type Content } from "./markup";
import { copyable } from "./parts";

/** The run that a page is from. */
export interface Origin {
  readonly style: Style;
  readonly words: readonly string[];
  readonly commit?: { readonly name: string; readonly hasChanges: boolean };
  readonly time: Date;
}

export interface Entry {
  readonly kind: string;
  readonly tone: "good" | "bad" | "open";
  readonly name: string;
  /** The filter finds it by these too. */
  readonly files?: readonly string[];
  /** The filter that `approve` takes for it, if it can be ticked. */
  readonly choice?: string;
  /** A function, so that only one large body need be in memory at a time. */
  readonly body?: () => Content;
}

interface Page {
  readonly command: string;
  readonly headline: string;
  readonly notes: Content;
  readonly entries: readonly Entry[];
}

const MAX_OPEN = 10;
const MAX_UNPACKED = 4000;

/** One file that needs nothing else. Its policy lets no script run but ours, and nothing be fetched. */
export function pageOf({ command, headline, notes, entries }: Page, origin: Origin): string {
  const [style, script] = [asset("style.css"), asset("browser.js")];
  const scriptHash = createHash("sha256").update(script.source).digest("base64");
  const kinds = [...groupBy(entries, ({ kind }) => kind)].map(
    ([kind, { length }]) =>
      markup`<label><input type="checkbox" value="${kind}" checked> ${kind} (${grouped(length)})</label>\n`,
  );
  const chosen = markup`<footer class="chosen" data-command="${commandLine(origin.style, "approve")}" hidden>To approve the ticked cases: ${copyable("")}</footer>`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<title>${command}: ${headline}</title>
<style>${style}</style>
</head>
<body>
<header>${originOf(origin)}<h1>${headline}</h1>${notes}</header>
<nav aria-label="Filters"${entries.length === 0 ? " hidden" : ""}><input type="search" aria-label="Filter by name" placeholder="Filter by name (press /)">
${kinds}<output></output></nav>
<main>
${entries.map(entryOf)}</main>
${entries.some(({ choice }) => choice) ? chosen : ""}
<script>${script}</script>
</body>
</html>
`.source;
}

/** The id of a place in an entry. A link to it opens the entry. */
export function anchorIn(entry: number, place: number): string {
  return `entry${entry}-${place}`;
}

function asset(name: string): Markup {
  return new Markup(fs.readFileSync(path.join(__dirname, name), "utf8"));
}

function originOf({ style, words, commit, time }: Origin): Markup {
  const version = commit
    ? `, at commit ${commit.name}${commit.hasChanges ? " with uncommitted changes" : ""}`
    : "";
  return markup`<p class="origin"><code>${commandLine(style, ...words)}</code> ran on <time>${time.toISOString().slice(0, 19).replace("T", " ")}</time> UTC${version}</p>`;
}

function entryOf({ kind, tone, name, files = [], choice, body }: Entry, index: number): Markup {
  const box =
    choice &&
    markup`<input type="checkbox" class="choice" value="${quoted(choice)}" aria-label="Tick ${name}">`;
  const title = markup`<span class="kind">${kind}</span> <span class="name">${name}</span>${box}`;
  const attributes = markup`id="entry${index}" class="entry ${tone}" data-kind="${kind}" data-files="${JSON.stringify(files)}"`;
  if (body === undefined) return markup`<div ${attributes}><div class="title">${title}</div></div>\n`;
  const [isOpen, contents] = [index < MAX_OPEN, markup`${body()}`];
  const holder =
    isOpen || contents.source.length <= MAX_UNPACKED
      ? markup`<div class="body">${contents}</div>`
      : markup`<div class="body" data-packed="${new Markup(gzipSync(contents.source).toString("base64"))}">This entry needs JavaScript.</div>`;
  return markup`<details ${attributes}${isOpen ? " open" : ""}><summary class="title">${title}</summary>${holder}</details>\n`;
}
