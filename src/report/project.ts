// The report of a `pin` of many modules.
import { groupBy } from "../core/group-by";
import { FOLDER } from "../workflows/init/runner-test";
import type { PinnedProject, ProjectModule } from "../workflows/project";
import { harmless } from "./harmless";
import { leftOutAt } from "./notes";
import { describeHidden } from "./overlooked";
import { missedIn, pinJson, remedyFor } from "./pin";
import { stepLines, type NextStep } from "./next-steps";
import type { Style } from "./style";
import { abridged, counted, grouped, paragraphs } from "./wording";

const MAX_REASON = 110;

export function projectReport(project: PinnedProject, style: Style, words: readonly string[]): string {
  const rows = project.modules.map((module) => {
    const { name, branches, killed, mutants } = module;
    return [
      harmless(name),
      ratio(branches.reached, branches.total),
      ratio(killed, mutants),
      harmless(stateOf(module)),
    ];
  });
  const table = [["Module", "Branches", "Mutants killed", ""], ...rows];
  const widthOf = (column: number): number =>
    table.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = [0, 1, 2].map(widthOf);
  const lines = table.map(([name = "", ...cells]) =>
    [name.padEnd(widths[0] ?? 0), ...cells.map((cell, at) => cell.padStart(widths[at + 1] ?? 0))]
      .join("  ")
      .trimEnd(),
  );
  return paragraphs(lines, notesOn(project).map(harmless), [
    headlineOf(project),
    ...stepLines(stepsAfter(project, words), style),
  ]);
}

export function headlineOf({ modules }: PinnedProject): string {
  const { branches, mutants, killed } = totalsOf(modules);
  const pinned = modules.filter(({ pinnedBy }) => pinnedBy !== undefined).length;
  const share = branches.total > 0 ? ` (${Math.floor((100 * branches.reached) / branches.total)}%)` : "";
  return [
    `${grouped(pinned)} of ${counted(modules.length, "module")} pinned`,
    `${grouped(branches.reached)} of ${counted(branches.total, "branch", "branches")} reached${share}`,
    `${grouped(killed)} of the ${counted(mutants, "mutant")} tried were killed`,
  ].join(", ");
}

/** How it is pinned, or what it needs. */
export function stateOf({ pinnedBy, result, problem }: ProjectModule): string {
  if (pinnedBy === "others") return "pinned through others";
  if (pinnedBy === "no code") return "no code of its own";
  const [gap, ...others] = result?.skipped ?? [];
  const shorter = (text: string): string => (text.split("\n")[0] ?? "").slice(0, MAX_REASON);
  if (pinnedBy === "itself")
    return gap
      ? shorter(`not ${[gap, ...others].map(({ name }) => name).join(", ")}`)
      : result
        ? ""
        : "pinned earlier";
  if (problem !== undefined || gap) return `not pinned: ${shorter(problem ?? gap?.reason ?? "")}`;
  return result ? "not pinned: no script was found" : "not pinned: there was no time";
}

export function notesOn({ results, leftOut }: PinnedProject): string[] {
  const remedies = groupBy(results, (result) => remedyFor(result));
  const hidden = groupBy(
    results.flatMap(({ overlooked }) => overlooked),
    ({ rule }) => rule,
  );
  const atEdges = new Set(results.map(({ settings = {} }) => leftOutAt(settings)).filter(Boolean));
  return [
    ...[...remedies].flatMap(([remedy, own]) =>
      remedy ? `${abridged([...new Set(own.map(({ module }) => module))]).join(", ")}: ${remedy}` : [],
    ),
    ...Array.from(
      leftOut,
      ([kind, names]) => `Left out as ${kind}: ${counted(names.length, "file")}, such as ${names[0]}.`,
    ),
    ...Array.from(hidden, ([rule, own]) =>
      describeHidden({ id: "", rule, what: own.flatMap(({ what }) => what) }),
    ),
    ...Array.from(atEdges, (what) => `Not pinned: ${what}.`),
  ];
}

/** `words` are the arguments that it was run with. */
export function stepsAfter({ modules, results }: PinnedProject, words: readonly string[]): NextStep[] {
  const isShort = modules.some(({ pinnedBy, result, problem }) => !pinnedBy && !result && !problem);
  const pending = results.some(({ received }) => received.length > 0);
  return [
    ...(isShort ? [{ advice: "To go on from here", words: [...words] }] : []),
    ...(pending
      ? [
          {
            advice: "Read the received files, which show what the code does today. Then",
            words: ["approve", FOLDER],
          },
        ]
      : []),
  ];
}

export function projectJson({ modules, results, leftOut }: PinnedProject): object {
  return {
    ...pinJson(results),
    ...totalsOf(modules),
    missed: missedIn(modules.map(({ coverage }) => coverage)),
    modules: modules.map((each) => {
      const { name: module, branches, mutants, killed, pinnedBy } = each;
      return {
        module,
        pinned: pinnedBy !== undefined,
        branches,
        mutants,
        killed,
        note: stateOf(each) || undefined,
      };
    }),
    leftOut: [...leftOut].flatMap(([reason, files]) => files.map((file) => ({ file, reason }))),
  };
}

function totalsOf(modules: readonly ProjectModule[]): Pick<ProjectModule, "branches" | "mutants" | "killed"> {
  const sum = (count: (module: ProjectModule) => number): number =>
    modules.reduce((total, each) => total + count(each), 0);
  return {
    branches: {
      reached: sum(({ branches }) => branches.reached),
      total: sum(({ branches }) => branches.total),
    },
    mutants: sum(({ mutants }) => mutants),
    killed: sum(({ killed }) => killed),
  };
}

function ratio(part: number, whole: number): string {
  return whole === 0 ? "-" : `${grouped(part)}/${grouped(whole)}`;
}
