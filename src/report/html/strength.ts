import { lineAt } from "../../core/code/lines";
import type { Mutant } from "../../core/code/mutants";
import { groupBy } from "../../core/group-by";
import { relativeName } from "../../core/paths";
import type { StrengthResult } from "../../workflows/strength";
import type { Survivor } from "../../workflows/strength/survivors";
import { inContext } from "../mutant";
import { describeUnmeasured, headlineOf, kindOf, notesOf, shortfallOf, stepsAfter } from "../strength";
import { counted } from "../wording";
import { pasteable } from "../harmless";
import { markup, type Content, type Markup } from "./markup";
import { anchorIn, pageOf, type Entry, type Origin } from "./page";
import { commands, copyable, sentences, warnings } from "./parts";
import { annotatedSource, type Mark } from "./source";

const LOOKS = [
  { kind: "has holes", tone: "bad" },
  { kind: "has survivors", tone: "open" },
  { kind: "all killed", tone: "good" },
] as const;
const MAX_LISTED_OPEN = 12;

export function strengthPage(result: StrengthResult, min: number, origin: Origin): string {
  const byFile = groupBy(result.survivors, ({ mutant }) => mutant.code);
  const files = result.files
    .map(({ code, unreached }) => {
      const survivors = byFile.get(code) ?? [];
      const rank = survivors.some(({ hole }) => hole) ? 0 : survivors.length > 0 ? 1 : 2;
      const noted = survivors.filter((survivor) => kindOf(survivor) !== "unreached");
      return { code, unreached, noted, rank, name: relativeName(result.root, code.file) } as const;
    })
    .sort((a, b) => a.rank - b.rank);

  const entries = files.map(({ code, unreached, noted, rank, name }, entry): Entry => {
    const marks = [
      ...unreached.map(({ start, end }): Mark => ({ start, end, look: "unreached" })),
      ...noted.flatMap(({ mutant: { start, end }, hole }): Mark[] =>
        hole ? [{ start, end, look: "hole" }] : [],
      ),
    ];
    const notes = noted.map((survivor, place) => ({
      offset: survivor.mutant.start,
      row: noteOn(survivor, anchorIn(entry, place)),
    }));
    return { ...LOOKS[rank], name, body: () => annotatedSource(code.source, marks, notes) };
  });
  const links = files.flatMap(({ code, noted, name }, entry) =>
    noted.flatMap(({ mutant, hole }, place) =>
      hole
        ? markup`<li><a href="#${anchorIn(entry, place)}">${name}:${lineAt(code.source, mutant.start)}</a> <code>${changeOf(mutant)}</code></li>`
        : [],
    ),
  );
  const notes = [
    warnings(shortfallOf(result, min)),
    sentences([
      ...result.notMeasured.map((what) => `Not measured: ${describeUnmeasured(what)}`),
      ...notesOf(result),
    ]),
    commands(stepsAfter(result, origin.words), origin.style),
    markup`<p>In the code, <mark class="hole">a hole</mark> is a change that the masters miss, and no case runs <mark class="unreached">what is shaded</mark>.</p>`,
    holeList(links),
  ];
  return pageOf({ command: "assay strength", headline: headlineOf(result), notes, entries }, origin);
}

function holeList(links: readonly Markup[]): Content {
  if (links.length === 0) return undefined;
  return markup`<details${links.length <= MAX_LISTED_OPEN ? " open" : ""}><summary>The list of ${counted(links.length, "hole")}</summary><ol>${links}</ol></details>`;
}

function changeOf(mutant: Mutant): Markup {
  const { lead, original, replacement, rest } = inContext(mutant);
  return markup`${lead}<del>${original}</del> → <ins>${replacement}</ins>${rest}`;
}

function noteOn({ mutant, hole }: Survivor, id: string): Markup {
  return hole
    ? markup`<tr id="${id}" class="removed"><td></td><td><b>Hole:</b> ${changeOf(mutant)}\nShown by ${hole.suite.file.id} with ${copyable(pasteable(hole.input))}</td></tr>\n`
    : markup`<tr class="doubt"><td></td><td><b>No input found:</b> ${changeOf(mutant)}</td></tr>\n`;
}
