import { groupBy } from "../../core/group-by";
import { lineAt } from "../../core/code/lines";
import { relativeName } from "../../core/paths";
import type { StrengthResult } from "../../workflows/strength";
import type { Survivor } from "../../workflows/strength/survivors";
import { inContext, lineSpans } from "../mutant";
import { describeUnmeasured, headlineOf, kindOf, notesOf } from "../strength";
import { pasteable } from "../style";
import { markup, type Markup } from "./markup";
import { pageOf, type Entry } from "./page";

const LOOKS = [
  { kind: "has holes", tone: "bad" },
  { kind: "has survivors", tone: "open" },
  { kind: "all killed", tone: "good" },
] as const;

export function strengthPage(result: StrengthResult): string {
  const byFile = groupBy(result.survivors, ({ mutant }) => mutant.code);
  const entries = result.files.map((file): Entry => {
    const survivors = byFile.get(file.code) ?? [];
    const look = LOOKS[survivors.some(({ hole }) => hole) ? 0 : survivors.length > 0 ? 1 : 2];
    return { ...look, name: relativeName(result.root, file.code.file), body: annotated(file, survivors) };
  });
  return pageOf({
    command: "assay strength",
    headline: headlineOf(result),
    notes: [
      ...result.notMeasured.map((what) => `Not measured: ${describeUnmeasured(what)}`),
      ...notesOf(result),
    ],
    entries: LOOKS.flatMap(({ kind }) => entries.filter((entry) => entry.kind === kind)),
  });
}

function annotated(
  { code: { source }, unreached }: StrengthResult["files"][number],
  survivors: readonly Survivor[],
): Markup {
  const spans = lineSpans(source, unreached);
  const notes = groupBy(
    survivors.filter((survivor) => kindOf(survivor) !== "unreached"),
    ({ mutant }) => lineAt(source, mutant.start),
  );
  const rows = source
    .trimEnd()
    .split(/\r?\n/)
    .map((text, index) => {
      const line = index + 1;
      const look = spans.some(([first, last]) => first <= line && line <= last) ? "unreached" : "";
      return markup`<tr class="${look}"><td class="number">${line}</td><td>${text}</td></tr>\n${notes.get(line)?.map(noteOn)}`;
    });
  return markup`<table><col class="number"><col>\n${rows}</table>`;
}

function noteOn({ mutant, hole }: Survivor): Markup {
  const { original, replacement } = inContext(mutant);
  const change = markup`<del>${original}</del> → <ins>${replacement}</ins>`;
  return hole
    ? markup`<tr class="removed"><td></td><td><b>Hole:</b> ${change}, shown by ${hole.suite.file.id} with ${pasteable(hole.input)}</td></tr>\n`
    : markup`<tr class="doubt"><td></td><td><b>No input found:</b> ${change}</td></tr>\n`;
}
