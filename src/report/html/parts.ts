// Small things that several pages show.
import type { Crash, Output } from "../../core/outputs";
import { crashLines } from "../case";
import { advisable, type NextStep } from "../next-steps";
import { commandLine, PLAIN, type Style } from "../style";
import { Markup, markup, type Content } from "./markup";

const MAX_WHOLE = 1_000_000;
const NEWLINE = new Markup("\n");

export function sentences(texts: readonly string[]): Content {
  return texts.map((text) => markup`<p>${text}</p>`);
}

export function warnings(texts: readonly string[]): Content {
  return texts.map((text) => markup`<p class="warning">${text}</p>`);
}

export function preformatted(lines: readonly string[]): Markup {
  // A browser drops the first newline in a <pre>.
  return markup`<pre>${lines.map((line) => [NEWLINE, line])}</pre>`;
}

export function crashOf(crash: Crash): Markup {
  return preformatted(crashLines(crash, PLAIN));
}

export function copyable(text: string): Markup {
  return markup`<span class="copyable"><code>${text}</code><button type="button" class="copy">Copy</button></span>`;
}

export function commands(steps: readonly NextStep[], style: Style): Content {
  return advisable(steps).map(
    ({ advice, words }) => markup`<p>${advice}: ${copyable(commandLine(style, ...words))}</p>`,
  );
}

export function folded(title: string, contents: Content): Markup {
  return markup`<details><summary>${title}</summary>${contents}</details>`;
}

export function wholeOutput(output: Output, caption: string): Content {
  if (output.kind === "bytes") return undefined;
  const rest = output.text.length > MAX_WHOLE ? sentences(["… and more than a page can hold"]) : undefined;
  return folded(`The whole output: ${caption}`, [
    preformatted(output.text.slice(0, MAX_WHOLE).split("\n")),
    rest,
  ]);
}
