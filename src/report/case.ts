import path from "node:path";
import type { Crash } from "../core/outputs";
import { isUpgrade, type CaseResult, type Mismatch } from "../core/verdict";
import { relativeName } from "../core/paths";
import { differenceLines } from "./difference";
import { describeNote } from "./notes";
import { stepLines, type NextStep } from "./next-steps";
import type { Style } from "./style";
import { abridged, indented, paragraphs } from "./wording";
import { codeOf, harmless, harmlessLines } from "./harmless";
import { NO_LONGER_PRODUCED } from "./summary";

/** No quotes keep these last five from all of cmd, PowerShell and Git Bash. */
const UNTYPEABLE = process.platform === "win32" ? /(?! )\p{Zs}|["$%`!]/gu : /(?! )\p{Zs}/gu;
const MAX_REASON_LINES = 20;
const MAX_REASON_LENGTH = 4000;

export function caseTitle({ id, verdict }: CaseResult, { colors }: Style): string {
  const paint =
    verdict === "same"
      ? colors.green
      : verdict === "changed" || verdict === "crashed"
        ? colors.red
        : colors.yellow;
  return `${paint(colors.bold(verdict))} ${colors.bold(harmless(id))}`;
}

export function caseLines(result: CaseResult, root: string, style: Style): string[] {
  return [caseTitle(result, style), ...indented(caseDetails(result, root, style))];
}

export function caseDetails(result: CaseResult, root: string, style: Style): string[] {
  const { crash, orphan, mismatches, stack = [], notes = [], lost = [] } = result;
  return [
    ...(crash ? crashLines(crash, style) : []),
    ...lost.flatMap(({ what, guesses }) =>
      guesses.length > 0 ? harmless(`${what} may now be ${abridged(guesses).join(" or ")}.`) : [],
    ),
    ...(orphan ? [orphanSentence(root, orphan)] : []),
    ...mismatches.flatMap((mismatch) => mismatchLines(mismatch, style)),
    ...notes.map(describeNote),
    ...(stack.length > 0 ? ["It threw:", ...stackLines(stack, style)] : []),
  ];
}

export function orphanSentence(root: string, orphan: string): string {
  return `No case gives ${harmless(relativeName(root, orphan))} any more.`;
}

export function crashLines({ reason, stack = [] }: Crash, style: Style): string[] {
  const lines = harmlessLines(reason.slice(0, MAX_REASON_LENGTH)).slice(0, MAX_REASON_LINES);
  return [...lines, ...stackLines(stack, style)];
}

/** The whole message of one failing Jest test. */
export function failureMessage(result: CaseResult, root: string, style: Style): string {
  return paragraphs(caseLines(result, root, style), nextSteps([result], style));
}

export function nextSteps(
  results: readonly CaseResult[],
  style: Style,
  filters?: readonly string[],
): string[] {
  return stepLines(stepsAfter(results, filters), style);
}

const ADVICE = {
  prune: "To delete orphaned files",
  approve: "If the new output is right",
  check: "Mend what crashed, then",
};

/** The most pressing comes last. `filters` select no more than these results. Without them, each is named. */
export function stepsAfter(results: readonly CaseResult[], filters?: readonly string[]): NextStep[] {
  const having = (...verdicts: string[]): CaseResult[] =>
    results.filter(({ verdict }) => verdicts.includes(verdict));
  const [orphans, pending, crashed] = [having("orphaned"), having("changed", "new"), having("crashed")];
  const upgrades = results.filter(isUpgrade);
  const only = ([first, second]: CaseResult[]): string[] | undefined =>
    first && !second ? [filterFor(first.id)] : undefined;
  const naming = (cases: CaseResult[]): string[] => filters?.slice() ?? cases.map(({ id }) => filterFor(id));
  const steps: [CaseResult[], string, string[]][] = [
    [orphans, ADVICE.prune, ["approve", "--prune", ...naming(orphans)]],
    [upgrades, "To take what only the new rules have changed", ["approve", "--upgrade"]],
    [pending, "To step through the changes", ["review"]],
    [
      pending,
      ADVICE.approve,
      ["approve", ...(only(pending) ?? (filters?.length === 0 ? ["--all"] : naming(pending)))],
    ],
    [crashed, ADVICE.check, ["check", ...(only(crashed) ?? [])]],
    [
      crashed.filter(({ lost }) => lost?.length),
      "To follow what has moved or been renamed",
      ["pin", "--mend"],
    ],
  ];
  return steps.filter(([cases]) => cases.length > 0).map(([, advice, words]) => ({ advice, words }));
}

/** The step that concerns this failure and no other. */
export function stepsFor({ id, verdict }: CaseResult): NextStep[] {
  if (verdict === "orphaned")
    return [{ advice: "To delete it", words: ["approve", "--prune", filterFor(id)] }];
  const command = verdict === "crashed" ? "check" : "approve";
  return [{ advice: ADVICE[command], words: [command, filterFor(id)] }];
}

/** Filters understand these spellings of the characters that typing or copying would lose. */
export function filterFor(id: string): string {
  const typeable = id
    .replace(/\p{Cc}/gu, encodeURIComponent)
    .replace(UNTYPEABLE, (character) => `<${codeOf(character.charCodeAt(0))}>`);
  return typeable.startsWith("-") ? `./${typeable}` : typeable;
}

export function unsavedSentence(reason: string): string {
  return `The received file could not be written: ${harmless(reason)}`;
}

function mismatchLines(
  { master, verdict, isAbsent, explanation, unsaved }: Mismatch,
  style: Style,
): string[] {
  return [
    ...(master.name === undefined && !isAbsent
      ? []
      : [
          `${style.colors.bold(harmless(master.name ?? path.basename(master.approved)))}: ${isAbsent ? NO_LONGER_PRODUCED : verdict}`,
        ]),
    ...differenceLines(explanation, style, verdict === "new"),
    unsaved === undefined
      ? style.colors.dim(`Received: ${harmless(path.basename(master.received))}`)
      : unsavedSentence(unsaved),
  ];
}

function stackLines(stack: readonly string[], { colors }: Style): string[] {
  return stack.map((frame) => colors.dim(`  ${harmless(frame)}`));
}

/** What a test runner's user is told after a whole run of a test file. */
export function unusedReport(testFile: string, approved: readonly string[]): string {
  return paragraphs([
    `No test in ${harmless(testFile)} used these approved files:`,
    ...indented(approved.map(harmless)),
    "To delete them: npx assay approve --prune",
  ]);
}
