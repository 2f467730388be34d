// The sentences of a diff's report, for the terminal, JSON and the page alike.
import type { Both } from "../core/both";
import { groupBy } from "../core/group-by";
import type { DiffResult } from "../workflows/diff";
import { gradeOf, type Caveat, type Instability, type Problem } from "../workflows/diff/findings";
import { GRADES, type Grade } from "../workflows/diff/grades";
import type { Counts } from "../workflows/diff/tally";
import { verdictOfDiff } from "../workflows/diff/verdict";
import { leftOutAt } from "./notes";
import { describeHidden } from "./overlooked";
import { abridged, counted, grouped } from "./wording";

/** What the two sides are to be called. */
export interface Labelled {
  readonly trees: Both<{ readonly label: string }>;
}

const MAX_NAMED = 10;
const OFTEN_SHARED: readonly Caveat["kind"][] = ["edge", "out of time"];
const EXPORT_CHANGES = {
  added: "Exports added, and run only through their callers",
  removed: "Exports removed, and run only through their callers",
  parameters: "Exports whose required parameters changed, run only through their callers",
};

const TEST_OBSTACLES = {
  mocks: "these were not run, since only their own runner can replace modules",
  changed: "these were not run, since they or their helpers have changed",
  "partly changed": "in these, the tests that are new or changed were not run",
  "too many": "these were not run, since others came first",
};

export function verdictOf(result: DiffResult): string {
  const { differences, unstable, problems, inputsDistinct, distinctDiffering, seed } = result;
  const countOf = (grade: Grade): number => differences.filter((each) => gradeOf(each) === grade).length;
  const findings = [
    ...(countOf("caller") > 0 ? [counted(countOf("caller"), "difference")] : []),
    ...(unstable.length > 0 ? ["unstable output"] : []),
  ];
  const harmless = GRADES.slice(1).flatMap((grade) =>
    countOf(grade) > 0 ? `${countOf(grade)} ${grade}` : [],
  );
  const scope = `${counted(inputsDistinct, "distinct input")} (seed ${seed})`;
  const besides = harmless.length > 0 ? `, besides ${harmless.join(" and ")}` : "";
  const share = distinctDiffering > 0 ? `, in ${grouped(distinctDiffering)} of ${scope}` : "";
  const found =
    findings.length > 0
      ? `${findings.join(" and ")}${share}${besides}`
      : `no difference ${harmless.length > 0 ? "that a caller would meet " : ""}in ${scope}${besides}${reservationsOf(result)}`;
  if (verdictOfDiff(result) === "could not tell" && result.caveats.some(({ kind }) => kind === "no time"))
    return "could not tell, since the time ran out before all of the change was tried";
  if (verdictOfDiff(result) === "could not tell")
    return `could not tell, since ${result.loaded.length > 0 && !result.hasCalledCode ? "none of the project's code was called" : "nothing that changed has run"}`;
  if (problems.length > 0)
    return `${grouped(problems.length)} could not be compared${inputsDistinct > 0 ? `; otherwise ${found}` : ""}`;
  if (inputsDistinct === 0 && findings.length === 0)
    return result.proved.length > 0 ? "no difference: that is proved, so nothing was run" : "nothing was run";
  return found;
}

/** What keeps "no difference" from meaning much. */
export function reservationsOf({
  reach,
  exports,
  hasCalledCode,
  loaded,
  unread,
  upgrades,
  caveats,
}: DiffResult): string {
  const missed = reach.changed - reach.reached;
  const packages = upgrades.filter(({ isCompared }) => !isCompared).length;
  const lifted = caveats.flatMap((each) => (each.kind === "lifted" ? each.names : [])).length;
  const reservations = [
    ...(loaded.length > 0 && !hasCalledCode ? ["none of the project's code was called"] : []),
    ...(missed > 0 ? [`${counted(missed, "changed line")} never ran`] : []),
    ...(lifted > 0 ? [`no caller reached ${counted(lifted, "changed function")}`] : []),
    ...(unread.length > 0 ? [`nothing read ${counted(unread.length, "changed file")}`] : []),
    ...(packages > 0 ? [`${counted(packages, "package")} could not be compared`] : []),
    ...(exports.length > 0 ? [`${counted(exports.length, "export")} could not be compared`] : []),
  ];
  return reservations.length === 0 ? "" : `, but ${reservations.join(", and ")}`;
}

export function notesOf(result: DiffResult): string[] {
  const { trees, caveats, changed, added, removed } = result;
  const listed = (lead: string, ids: readonly string[]): string[] => {
    const rest = ids.length > MAX_NAMED ? ` and ${grouped(ids.length - MAX_NAMED)} more` : "";
    return ids.length === 0 ? [] : [`${lead}: ${ids.slice(0, MAX_NAMED).join(", ")}${rest}`];
  };
  const packagesThat = (areCompared: boolean): string[] =>
    result.upgrades
      .filter(({ isCompared }) => isCompared === areCompared)
      .map(({ name, versions }) => `${name} (${versions.before} to ${versions.after})`);
  const derived = caveats.filter(({ kind }) => kind === "derived inputs").map(({ id }) => id);
  return [
    ...listed("Cases whose output differs", changed),
    ...listed("Cases added", added),
    ...listed("Cases removed, and so not run", removed),
    ...listed("Changed files that nothing loads", result.reach.unloaded),
    ...listed("Changed files that the code seems to read", result.read),
    ...listed("Proved the same, but for types, comments, layout and local names", result.proved),
    ...listed("Packages compared through the code that uses them", packagesThat(true)),
    ...listed("Packages whose versions differ, and were not compared", packagesThat(false)),
    ...Object.entries(EXPORT_CHANGES).flatMap(([kind, lead]) =>
      listed(
        lead,
        result.exports.filter(({ change }) => change === kind).map(({ id, name }) => `${name} (${id})`),
      ),
    ),
    ...[trees.before, trees.after].flatMap(({ label, staleLockfiles }) =>
      (result.upgrades.some(({ isInstalled }) => isInstalled) ? [] : staleLockfiles).map(
        (lockfile) =>
          `Warning: ${lockfile} differs in ${label}, which ran with the packages that are installed now.`,
      ),
    ),
    ...[trees.before, trees.after].flatMap(({ label, lentSettings = [] }) =>
      listed(`Settings that git ignores, which ${label} got from the working tree`, lentSettings),
    ),
    ...listed(
      "With no `inputs` generator, inputs were derived from the examples, and may lie outside what the code expects",
      derived,
    ),
    ...caveatLines(result),
    ...result.overlooked.map(describeHidden),
  ];
}

export function instabilityOf({ side }: Instability, { trees }: Labelled): string {
  return side === undefined
    ? "This input differed between the sides at first, and then did not."
    : `Two runs of this input in ${trees[side].label} gave different output, so a difference proves nothing.`;
}

export function placeOfProblem({ side }: Problem, { trees }: Labelled): string {
  return side === undefined ? "on both sides" : `in ${trees[side].label}`;
}

/** What holds for most modules of an application is said once. */
function caveatLines(result: DiffResult): string[] {
  const said = result.caveats.flatMap((caveat) =>
    sentencesFor(caveat, result).map((sentence) => ({ ...caveat, sentence })),
  );
  const groups = groupBy(said, (each) => (OFTEN_SHARED.includes(each.kind) ? each.sentence : each));
  return Array.from(
    groups.values(),
    (same) => `${same.map(({ id }) => id).join(", ")}: ${same[0]?.sentence}`,
  );
}

function sentencesFor(caveat: Caveat, { trees, reach }: DiffResult): string[] {
  switch (caveat.kind) {
    case "borrowed cases file":
      return [
        `it did not exist in ${trees.before.label}, so the one from ${trees.after.label} ran there too.`,
      ];
    case "cases from the working tree":
      return ["neither side has cases, so the working tree's ran on both."];
    case "not traced":
      return reach.missed.length === 0 ? [] : ["a command cannot be traced, so no line counts as run by it."];
    case "out of time":
      return ["the search ran out of time. For a longer one, give --runs."];
    case "no time":
      return ["it was not run, since the time that --total gave was used up."];
    case "not driven":
      return [`it was not run, since on both sides ${caveat.reason.split("\n")[0]}`];
    case "one-sided module":
      return [`it is only in ${trees[caveat.side].label}, so only its callers could run it.`];
    case "moved cases file":
      return [`compared with ${caveat.from}, which seems to be where it was in ${trees.before.label}.`];
    case "too many hangs":
      return ["so many inputs hung that the rest were not tried."];
    case "shared path":
      return [
        `${caveat.file} is not in ${trees.before.label}, so both sides used today's. If it leads to your code, differences are hidden.`,
      ];
    case "stand-in":
      return [`a spy stood in for ${caveat.file}, which only throws or does not load.`];
    case "variables":
      return [`it does not load without ${caveat.names.join(", ")}, so both sides were given the same.`];
    case "lifted":
      return [
        `no caller reached the change in ${abridged(caveat.names).join(", ")}, so each was called by itself. What it takes from an outer function or from \`this\` was made up.`,
      ];
    case "edge":
      return leftOutAt(caveat) ? [`these were not compared: ${leftOutAt(caveat)}.`] : [];
    case "rehearsed":
      return [
        "they were run and varied, to compare the values that they assert on. Logs, stacks, paths that Node quotes as a wrong argument and the insides of objects were left out.",
      ];
    case "not rehearsed":
      return [`they were not run, since ${caveat.reason.split("\n")[0]}`];
    case "tests left out":
      return [`${TEST_OBSTACLES[caveat.obstacle]}: ${abridged(caveat.files).join(", ")}.`];
    case "tests not loaded":
      return [
        `these load on neither side: ${abridged(caveat.files).join(", ")}. ${caveat.reason.split("\n")[0]}`,
      ];
    case "more differences":
      return ["there may be more differences than these. Mend some, and look again."];
    case "counts":
      return weaknessesOf(caveat.counts);
    case "derived inputs":
      return [];
  }
}

function weaknessesOf({ tried, threwOnBoth, failedOnBoth, crashedOnBoth }: Counts): string[] {
  const share = (count: number): string => `${grouped(count)} of ${counted(tried, "input")}`;
  return [
    ...(threwOnBoth > tried / 2
      ? [`most inputs threw on both sides (${share(threwOnBoth)}), so they prove little.`]
      : []),
    ...(failedOnBoth > tried / 2
      ? ["most tests ended with an error code on both sides, so they may prove little."]
      : []),
    ...(crashedOnBoth > 0
      ? [`${share(crashedOnBoth)} crashed on both sides, and gave nothing to compare.`]
      : []),
  ];
}
