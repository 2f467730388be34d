// The lines of a log that GitHub Actions reads as commands.
import { randomUUID } from "node:crypto";
import path from "node:path";
import { groupBy } from "../../core/group-by";
import { relativeName } from "../../core/paths";
import { harmless } from "../harmless";
import type { JobSummary, Remark } from "./job-summary";

/** GitHub shows no more for one step. */
const MAX_OF_A_LEVEL = 10;
/** The runner takes either for the start of a command. */
const LOOKS_LIKE_A_COMMAND = /^\s*::|##\[/m;

/** Files are named from the `workspace`, which is the top of the repository. */
export function annotationsOf({ remarks }: JobSummary, workspace: string): string {
  return [...groupBy(remarks, ({ level }) => level).values()]
    .flatMap((own) => own.slice(0, MAX_OF_A_LEVEL))
    .map((remark) => annotationOf(remark, workspace))
    .join("");
}

/** Text that the runner only shows, whatever it holds. */
export function withoutCommands(text: string): string {
  if (!LOOKS_LIKE_A_COMMAND.test(text)) return text;
  const token = randomUUID();
  return `::stop-commands::${token}\n${text}${text.endsWith("\n") ? "" : "\n"}::${token}::\n`;
}

function annotationOf({ level, kind, name, lines, place }: Remark, workspace: string): string {
  const file = place && relativeName(workspace, path.resolve(place.file));
  const properties = Object.entries({ ...place, file, title: harmless(`${kind} ${name}`) })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
  return `::${level} ${properties.join()}::${lines.map(harmless).join("\n").replace(/[%\n]/g, encodeURIComponent)}\n`;
}
