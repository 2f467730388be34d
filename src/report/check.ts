import type { CaseResult, Verdict } from "../core/verdict";
import { relativeName } from "../core/paths";
import type { CheckResult } from "../workflows/check";
import { caseLines, caseTitle, nextSteps } from "./case";
import { describeNote } from "./notes";
import { fitted, heightOf, type Screen } from "./screen";
import { commandLine, type Style } from "./style";
import { harmless } from "./harmless";
import { bounded, counted, countsByKind, indented, paragraphs } from "./wording";

const VERDICTS: readonly Verdict[] = ["crashed", "changed", "new", "orphaned", "same"];
/** What a case that passes must still say. */
const PASSING_NOTES = ["byte order mark", "tolerance"] as const;
const MAX_DETAILED = 10;
const MAX_BESIDE_FAILURES = 3;

interface Layout {
  readonly advise?: (failures: readonly CaseResult[]) => string[];
  /** The report must fit in it, so that its start does not scroll away. */
  readonly screen?: Screen;
}

export function checkReport(result: CheckResult, style: Style, { advise, screen }: Layout = {}): string {
  const { root, cases } = result;
  const failures = failuresFirst(cases).filter(({ verdict }) => verdict !== "same");
  const paint = failures.length === 0 ? style.colors.green : style.colors.red;
  const ending = [paint(tally(cases)), ...(advise?.(failures) ?? nextSteps(failures, style, result.filters))];
  const blocks = [
    ...failures.slice(0, MAX_DETAILED).map((failure) => caseLines(failure, root, style)),
    bounded(failures.slice(MAX_DETAILED).map((failure) => caseTitle(failure, style))),
    markLines(cases),
    unclaimedLines(result, failures.length > 0 ? MAX_BESIDE_FAILURES : undefined),
    missingLines(result),
    upgradeLines(result, style),
    result.unconcerned
      ? [`${counted(result.unconcerned, "suite was", "suites were")} not run, as no change concerns them.`]
      : [],
  ];
  if (screen === undefined || blocks.flat().length === 0) return paragraphs(...blocks, ending);
  const room = { ...screen, rows: screen.rows - heightOf(ending, screen) - 1 };
  const more = style.colors.dim(`… for the rest: ${style.command} check`);
  return paragraphs(
    fitted(
      paragraphs(...blocks)
        .trimEnd()
        .split("\n"),
      room,
      more,
    ),
    ending,
  );
}

export function checkJson({ root, cases, unclaimed, unconcerned }: CheckResult): object {
  return {
    cases: cases.map(({ id, verdict, crash, notes = [] }) => ({
      id,
      verdict,
      reason: crash?.reason,
      notes: notes.length > 0 ? notes.map(describeNote) : undefined,
    })),
    unclaimed: unclaimed.map((file) => relativeName(root, file)),
    suitesNotRun: unconcerned,
  };
}

export function markLines(cases: readonly CaseResult[]): string[] {
  return PASSING_NOTES.flatMap((note) => {
    const ids = cases.flatMap(({ id, notes }) => (notes?.includes(note) ? harmless(id) : []));
    return ids.length === 0 ? [] : [describeNote(note), ...indented(bounded(ids))];
  });
}

function unclaimedLines({ root, unclaimed }: CheckResult, most?: number): string[] {
  const names = unclaimed.map((file) => harmless(relativeName(root, file)));
  return names.length === 0
    ? []
    : ["No cases file or test file claims these approved files:", ...indented(bounded(names, most))];
}

export function missingLines({ missingCases = [] }: CheckResult): string[] {
  return bounded(
    missingCases.map(({ place, name }) =>
      harmless(`${place}: there is no folder "${name}", so that test was not run`),
    ),
  );
}

export function upgradeLines({ upgradable = [] }: CheckResult, style: Style): string[] {
  if (upgradable.length === 0) return [];
  return [
    `${counted(upgradable.length, "suite has", "suites have")} scripts from release 0.2.0, whose rules see less. To move to today's: ${commandLine(style, "approve", "--upgrade")}`,
  ];
}

export function failuresFirst(cases: readonly CaseResult[]): CaseResult[] {
  return VERDICTS.flatMap((verdict) => cases.filter((result) => result.verdict === verdict));
}

export function tally(cases: readonly CaseResult[]): string {
  const verdicts = cases.map(({ verdict }) => verdict);
  return `${counted(cases.length, "case")}${cases.length > 0 ? ": " : ""}${countsByKind(verdicts, VERDICTS)}`;
}
