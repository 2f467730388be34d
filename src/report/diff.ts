import { both } from "../core/both";
import { AT_A_GLANCE, type Detail } from "../core/diff/hunks";
import { asText, explainOutputs } from "../core/diff/exhibit";
import type { Output } from "../core/outputs";
import type { DiffResult } from "../workflows/diff";
import type { Difference, Findings } from "../workflows/diff/findings";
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
  const { differences, problems, inputsDiffering } = result;
  const advice =
    problems.length > 0
      ? "Mend what could not be compared"
      : differences.length > 0
        ? "Mend the code"
        : 'Scrub what varies, or set isolation: "process"';
  const { green, yellow, red } = style.colors;
  const ending =
    inputsDiffering + problems.length === 0
      ? [(reservationsOf(result) === "" ? green : yellow)(verdictOf(result))]
      : [red(verdictOf(result)), `${advice}, then: ${commandLine(style, ...words)}`];
  return paragraphs(
    ...findingsBlocks(result, style, ["before", "after"], (each) =>
      afterwordOf(each, style.command).map(harmless),
    ),
    bounded(notesOf(result).map(harmless)),
    [harmless(reachLine(result)), ...ending],
  );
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
  const legend = `${red(`- ${roles[0]} (${harmless(trees.before.label)})`)}   ${green(`+ ${roles[1]} (${harmless(trees.after.label)})`)}`;
  return [
    differences.length > 0 ? [legend] : [],
    ...differences
      .slice(0, MAX_DETAILED)
      .map((each) => [
        title(red("differs"), each.id),
        ...indented([...evidence(each, style), ...afterword(each)]),
      ]),
    bounded(differences.slice(MAX_DETAILED).map(({ id }) => title(red("differs"), id))),
    ...unstable.map((each) => [
      title(yellow("unstable"), each.id),
      ...indented([
        harmless(instabilityOf(each, result)),
        ...evidence(each, style).slice(0, each.side ? undefined : 1),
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
    exports,
    differences: result.differences.map((each) => ({
      ...inputOf(each),
      ...both((side) => asText(wholeOutputs(each)[side])),
      kind: both((side) => (each[side].kind === "crashed" ? "crashed" : wholeOutputs(each)[side].kind)),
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

function evidence(difference: Difference, style: Style): string[] {
  const { input, before, after } = difference;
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
