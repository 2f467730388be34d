// A project as a map: a tile for each module, as large as it has branches and as green as they are reached.
import path from "node:path";
import { groupBy } from "../../core/group-by";
import type { PinnedProject, ProjectModule } from "../../workflows/project";
import { headlineOf, notesOn, stateOf, stepsAfter } from "../project";
import { counted } from "../wording";
import { coveredSource, SHADING, transcriptsIn } from "./coverage";
import { markup, type Markup } from "./markup";
import { pageOf, type Entry, type Origin } from "./page";
import { commands, sentences } from "./parts";

const BANDS = [
  { from: 1, look: "all", label: "all reached" },
  { from: 0.8, look: "most", label: "80% or more" },
  { from: Number.MIN_VALUE, look: "some", label: "less" },
  { from: 0, look: "none", label: "nothing" },
] as const;

export function projectPage(project: PinnedProject, origin: Origin): string {
  const modules = project.modules.filter(({ pinnedBy }) => pinnedBy !== "no code");
  const folders = Array.from(
    groupBy([...modules.entries()], ([, { name }]) => path.posix.dirname(name)),
    ([folder, own]) =>
      markup`<section><h2>${folder}</h2><div>${own.map(([entry, module]) => tileOf(module, entry))}</div></section>\n`,
  );
  const legend = BANDS.map(({ look, label }) => markup`<span class="tile ${look}">${label}</span>`);
  const notes = [
    markup`<div class="map"><p>Branches: ${legend}</p>${folders}</div>`,
    sentences(notesOn(project)),
    commands(stepsAfter(project, origin.words), origin.style),
    SHADING,
  ];
  return pageOf(
    {
      command: "assay pin",
      headline: headlineOf(project),
      notes,
      entries: [...modules.map(entryOf), ...transcriptsIn(project.results)],
    },
    origin,
  );
}

function bandOf({ branches, gaps, pinnedBy }: ProjectModule): (typeof BANDS)[number] {
  const share = branches.total > 0 ? branches.reached / branches.total : Number(pinnedBy !== undefined);
  return BANDS.find(({ from }) => share >= from && (from < 1 || gaps === 0)) ?? BANDS[3];
}

function figuresOf(module: ProjectModule): string {
  const { branches, mutants, killed } = module;
  const figures = [
    `${branches.reached} of ${counted(branches.total, "branch", "branches")} reached`,
    `${killed} of ${counted(mutants, "mutant")} killed`,
  ];
  return [...figures, stateOf(module)].filter(Boolean).join(", ");
}

function tileOf(module: ProjectModule, entry: number): Markup {
  const { name, branches } = module;
  const size = Math.round(Math.sqrt(1 + branches.total) * 10) / 10;
  return markup`<a class="tile ${bandOf(module).look}" style="--size: ${size}" href="#entry${entry}" title="${figuresOf(module)}">${path.posix.parse(name).name}</a>`;
}

function entryOf(module: ProjectModule): Entry {
  const { name, coverage, pinnedBy, gaps } = module;
  const look = !pinnedBy
    ? ({ kind: "not pinned", tone: "bad" } as const)
    : gaps > 0
      ? ({ kind: "partly reached", tone: "open" } as const)
      : ({ kind: "all reached", tone: "good" } as const);
  return { ...look, name, body: () => [sentences([figuresOf(module)]), coveredSource(coverage)] };
}
