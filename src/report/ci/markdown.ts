// Users' text goes only into code spans and fenced blocks, where nothing is markup, a link or a mention.
import { harmless } from "../harmless";
import { grouped } from "../wording";
import type { JobSummary, Remark } from "./job-summary";

export const MARKDOWN_START = "<!-- assay -->";
/** A comment on a pull request holds 65,536 characters. */
const ROOM = { remarks: 45_000, block: 12_000 };
const MAX_REMARKS = 20;

export function markdownOf({ command, headline, remarks, notes }: JobSummary): string {
  let room = ROOM.remarks;
  const shown = remarks
    .slice(0, MAX_REMARKS)
    .map(sectionOf)
    .filter((section) => (room -= section.length) >= 0);
  const rest = remarks.length - shown.length;
  const parts = [
    `${MARKDOWN_START}\n### ${command}: ${headline}`,
    ...shown,
    ...(rest > 0 ? [`… and ${grouped(rest)} more, which \`--html\` and \`--json\` give.`] : []),
    ...(notes.length > 0 ? [fenced("text", notes)] : []),
  ];
  return `${parts.join("\n\n")}\n`;
}

function sectionOf({ kind, name, lines }: Remark): string {
  const [text, ticks] = [harmless(name), ticksAround(name, 1)];
  return `**${kind}** ${ticks} ${text} ${ticks}\n\n${fenced("diff", lines)}`;
}

function fenced(language: string, lines: readonly string[]): string {
  const whole = lines.map(harmless).join("\n");
  const text = whole.length > ROOM.block ? `${whole.slice(0, ROOM.block).toWellFormed()}…` : whole;
  const fence = ticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Only a run of backticks as long as the opening one can close it. */
function ticksAround(text: string, least: number): string {
  return "`".repeat(
    (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least),
  );
}
