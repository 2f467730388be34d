import { both } from "../core/both";
import { AT_A_GLANCE, type Detail } from "../core/diff/hunks";
import { asText, explainOutputs } from "../core/diff/exhibit";
import { groupBy } from "../core/group-by";
import type { Output } from "../core/outputs";
import { isSourceFile } from "../run/loader/files";
import type { DiffResult } from "../workflows/diff";
import { gradeOf, hasCallerDifference, type Difference, type Findings } from "../workflows/diff/findings";
import { verdictOfDiff } from "../workflows/diff/verdict";
import { crashLines } from "./case";
import {
  instabilityOf,
  notesOf,
  placeOfProblem,
  reservationsOf,
  verdictOf,
  type Labelled,
} from "./diff-notes";
import { afterwordOf, reachLine } from "./diff-reach";
import { differenceLines } from "./difference";
import { shownOutputs, wholeOutputs } from "./outcomes";
import { overlookedJson } from "./overlooked";
import { commandLine, type Style } from "./style";
import { bounded, indented, paragraphs } from "./wording";
import { harmless, pasteable } from "./harmless";

const MAX_DETAILED = 20;
const SHORT = 12;
const WHOLE: Detail = { ...AT_A_GLANCE, context: SHORT, lines: 4 * SHORT };

/** `words` are the arguments with which the user would run this comparison again. */
export function diffReport(result: DiffResult, style: Style, words: readonly string[]): string {
  const verdict = verdictOfDiff(result);
  const again = commandLine(style, ...words);
  const { green, yellow, red } = style.colors;
  const mending = hasCallerDifference(result)
    ? "Mend the code"
    : 'Scrub what varies, or set isolation: "process"';
  const isClean = result.differences.length === 0 && reservationsOf(result) === "";
  const ending = {
    "not compared": () => [red(verdictOf(result)), `Mend what could not be compared, then: ${again}`],
    differs: () => [red(verdictOf(result)), `${mending}, then: ${again}`],
    "could not tell": () => [red(verdictOf(result)), harmless(nextToTry(result, style))],
    doubtful: () => [(isClean ? green : yellow)(verdictOf(result))],
    same: () => [(isClean ? green : yellow)(verdictOf(result))],
  }[verdict]();
  return paragraphs(
    ...findingsBlocks(result, style, ["before", "after"], (each) =>
      afterwordOf(each, style.command).map(harmless),
    ),
    bounded(notesOf(result).map(harmless)),
    [harmless(reachLine(result)), ...ending],
  );
}

function nextToTry({ upgrades, caveats, reach }: DiffResult, { command }: Style): string {
  if (caveats.some(({ kind }) => kind === "no time"))
    return "Give a larger --total, or share out the work with --shard";
  if (upgrades.some(({ isInstalled }) => !isInstalled))
    return `To give each side its own packages: ${command} diff --build "npm ci"`;
  if (reach.changed === 0) return `Put the program that reads it under test, with: ${command} init --command`;
  const hasCalledModules = caveats.some(({ id }) => isSourceFile(id));
  return hasCalledModules
    ? `Add a test or a case that runs the change, or record real calls with: ${command} record`
    : `To call the changed modules by themselves: ${command} diff --changed`;
}

export function findingsBlocks(
  result: Findings & Labelled,
  style: Style,
  roles: readonly [string, string],
  afterword: (difference: Difference) => string[] = () => [],
): string[][] {
  const { differences, unstable, problems, trees } = result;
  const { bold, red, green, yellow } = style.colors;
  const title = (label: string, id: string): string => bold(`${label} ${harmless(id)}`);
  const labelOf = (each: Difference): string =>
    gradeOf(each) === "caller" ? red("differs") : yellow(gradeOf(each));
  const legend = `${red(`- ${roles[0]} (${harmless(trees.before.label)})`)}   ${green(`+ ${roles[1]} (${harmless(trees.after.label)})`)}`;
  // The exports that a module has lost share an entry.
  const entries = [
    ...groupBy(differences, (each) => (each.isOfExport ? `${gradeOf(each)} ${each.id}` : each)).values(),
  ] as [Difference, ...Difference[]][];
  return [
    differences.length > 0 ? [legend] : [],
    ...entries
      .slice(0, MAX_DETAILED)
      .map((same) => [
        title(labelOf(same[0]), same[0].id),
        ...indented([...same.flatMap((each) => evidenceOf(each, style)), ...afterword(same[0])]),
      ]),
    bounded(entries.slice(MAX_DETAILED).map(([each]) => title(labelOf(each), each.id))),
    ...unstable.map((each) => [
      title(yellow("unstable"), each.id),
      ...indented([
        harmless(instabilityOf(each, result)),
        ...evidenceOf(each, style).slice(0, each.side ? undefined : 1),
      ]),
    ]),
    ...problems.map((each) => [
      `${title(red("crashed"), each.id)} ${harmless(placeOfProblem(each, result))}`,
      ...indented(crashLines(each.crash, style)),
    ]),
  ];
}

export function diffJson(result: DiffResult): object {
  const { seed, inputsTried, inputsDistinct, inputsDiffering, changed, added, removed, reach, exports } =
    result;
  const inputOf = ({ id, input }: Difference): object => ({ id, input: JSON.parse(input) as unknown });
  return {
    seed,
    inputsTried,
    inputsDistinct,
    inputsDiffering,
    reach,
    proved: result.proved,
    packages: result.upgrades.map(({ name, versions, isCompared }) => ({
      name,
      ...versions,
      compared: isCompared,
    })),
    exports,
    differences: result.differences.map((each) => ({
      ...inputOf(each),
      ...both((side) => asText(wholeOutputs(each)[side])),
      kind: both((side) => (each[side].kind === "crashed" ? "crashed" : wholeOutputs(each)[side].kind)),
      grade: gradeOf(each),
      lines: each.lines ?? [],
      outsideTypes: each.isOutsideTypes ?? false,
      randomSeed: each.randomSeed,
    })),
    unstable: result.unstable.map((each) => ({ ...inputOf(each), side: each.side })),
    problems: result.problems.map(({ id, side, crash }) => ({ id, side, reason: crash.reason })),
    changed,
    added,
    removed,
    overlooked: overlookedJson(result.overlooked),
    notes: notesOf(result),
  };
}

export function evidenceOf(difference: Difference, style: Style): string[] {
  const { input, before, after, isOfExport } = difference;
  if (isOfExport) return [harmless(asText(wholeOutputs(difference).after).trim())];
  const hasCrash = before.kind === "crashed" || after.kind === "crashed";
  const outputs = shownOutputs(difference);
  const explanation = explainOutputs(
    outputs,
    isShort(outputs.before) && isShort(outputs.after) ? WHOLE : AT_A_GLANCE,
  );
  const shown = hasCrash && explanation.kind === "text" ? { ...explanation, invisibles: [] } : explanation;
  return [`Input: ${pasteable(input)}`, ...differenceLines(shown, style)];
}

function isShort(output: Output): boolean {
  return output.kind !== "text" || output.text.split("\n", SHORT + 2).length <= SHORT + 1;
}
