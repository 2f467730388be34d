// The check of one case. The command and every test runner go through it.
import { UserError } from "../core/errors";
import { labelledEntry } from "../core/function-output";
import { MAX_OUTPUT_BYTES, OUTPUT_TOO_LARGE } from "../core/limits";
import { crash, ranWith, soleOutputOf, type Outcome, type Ran } from "../core/outputs";
import { relativeName } from "../core/paths";
import { entriesAsJson } from "../core/print/as-json";
import type { Release } from "../core/releases";
import { overlookingSecrets } from "../core/secrets/cleaner";
import { crashedCase, judgedCase, withNote, type CaseResult } from "../core/verdict";
import type { Version } from "../run/versions/version";
import { discard } from "../store/files";
import { judge, judgeAbsence, lacksOnlyMark, needsTolerance, wouldPass } from "../store/judge";
import type { Scope } from "../suites/scope";
import type { BrokenSuite, Case, Suite } from "../suites/suite";

/** One verdict that is still to be reached. */
export interface Check {
  readonly id: string;
  readonly run: () => Promise<CaseResult>;
}

/** A check for each of a suite's cases and orphans, or for a broken suite, one that fails. */
export function checksOf(suite: Suite | BrokenSuite, { project, version, selection }: Scope): Check[] {
  // These belong to a case that is gone or broken, and must not be approved.
  for (const { role, received } of suite.leftovers) if (role === "received") discard(received);
  if (suite.kind === "broken") return [settled(brokenCase(suite, project.root))];
  if (suite.file.stem && suite.allCases.length === 0)
    return [
      settled(
        crashedCase(
          relativeName(project.root, suite.file.path),
          crash("it has no scripts. To find some: assay pin <module>"),
        ),
      ),
    ];
  // A filter is for working on some cases, and an orphan is not one, unless nothing else matched.
  const showsOrphans = selection.filters.length === 0 || suite.cases.length === 0;
  const orphans = suite.leftovers.filter(({ role }) => showsOrphans && role === "approved");
  return [
    ...suite.cases.map((each) => ({
      id: each.id,
      run: () => checkCase(suite, version, each),
    })),
    ...orphans.map(({ id, name, approved }) =>
      settled({
        id: name === undefined ? id : `${id}/${name}`,
        verdict: "orphaned",
        mismatches: [],
        orphan: approved,
      }),
    ),
  ];
}

export function brokenCase({ file, crash }: BrokenSuite, root: string): CaseResult {
  return crashedCase(relativeName(root, file.path), crash);
}

async function checkCase(suite: Suite, version: Version, current: Case): Promise<CaseResult> {
  const outcome = unlessNameIsMissing(current, await runCase(suite, version, current));
  const result = judgeCase(current, outcome);
  const isLoneChange =
    result.verdict === "changed" && result.mismatches.length === 1 && !result.mismatches[0]?.isAbsent;
  if (!isLoneChange || outcome.kind !== "ran" || !suite.underRulesOf) return result;
  // Kept scripts say which rules they run under, so nothing needs guessing.
  const releases: Release[] = current.isNumbered
    ? []
    : [...(outcome.metNewRules ? ["0.2.0" as const] : []), ...(outcome.hasGained ? ["0.1.0" as const] : [])];
  for (const release of releases) {
    const earlier = await runCase(suite.underRulesOf(release), version, current);
    if (passes(current, earlier)) return withNote(result, `upgrade from ${release}`);
  }
  return result;
}

/** Approved, such a script would stay green for ever, and test nothing. */
export function unlessNameIsMissing(current: Case, outcome: Outcome): Outcome {
  const missing = outcome.kind === "ran" ? outcome.missingName : undefined;
  if (missing === undefined || (missing.mayPass && passes(current, outcome))) return outcome;
  return crash(
    `a script names something that is gone: ${missing.problem}.\nIf it has a new name, give it that in the scripts too. If it is gone for good, delete those scripts.`,
  );
}

function passes({ masterOf }: Case, outcome: Outcome): boolean {
  return (
    outcome.kind === "ran" &&
    [...outcome.outputs].every(([name, output]) =>
      wouldPass(masterOf(name, output), output, overlookingSecrets(outcome)),
    )
  );
}

/** A labelled case has one text, with an entry for each input. */
export async function runCase(
  suite: Suite,
  version: Version,
  { labelled, isNumbered, inputs }: Case,
): Promise<Outcome> {
  let text = "";
  let kept: Partial<Ran> = {};
  const entries: [string, string][] = [];
  for (const [index, input] of inputs.entries()) {
    const outcome = await suite.run(version, input);
    if (!labelled) return outcome;
    if (outcome.kind === "crashed") return { ...outcome, reason: `for ${input}, ${outcome.reason}` };
    kept = {
      leniency: outcome.leniency,
      hasGained: kept.hasGained || outcome.hasGained,
      metNewRules: kept.metNewRules || outcome.metNewRules,
      hidden: outcome.hidden ? [...new Map([...(kept.hidden ?? []), ...outcome.hidden])] : kept.hidden,
      missingName:
        kept.missingName?.mayPass === false ? kept.missingName : (outcome.missingName ?? kept.missingName),
      stack: kept.stack ?? outcome.stack,
      notes: [...new Set([kept.notes, outcome.notes].flatMap((each) => each ?? []))],
    };
    for (const output of outcome.outputs.values())
      text += labelledEntry(isNumbered ? String(index + 1) : input, output);
    const sole = soleOutputOf(outcome);
    if (outcome.isJson && sole?.kind === "text") entries.push([input, sole.text]);
    if (text.length > MAX_OUTPUT_BYTES) return crash(OUTPUT_TOO_LARGE);
  }
  return {
    ...ranWith({
      kind: "text",
      text: entries.length === inputs.length && entries.length > 0 ? entriesAsJson(entries) : text,
    }),
    ...kept,
  };
}

function judgeCase(current: Case, outcome: Outcome): CaseResult {
  let result: CaseResult;
  try {
    result = outcome.kind === "ran" ? judgeOutputs(current, outcome) : crashedCase(current.id, outcome);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    result = crashedCase(current.id, crash(error.message));
  }
  // What an earlier run left must not be approved.
  for (const file of current.received) {
    if (result.mismatches.every(({ master }) => master.received !== file)) discard(file);
  }
  return result;
}

function judgeOutputs({ id, masterOf, masters }: Case, ran: Ran): CaseResult {
  const [{ outputs }, leniency] = [ran, overlookingSecrets(ran)];
  const given = Array.from(outputs, ([name, output]) => ({ master: masterOf(name, output), output }));
  const absent = masters.filter(({ approved }) => given.every(({ master }) => master.approved !== approved));
  const mismatches = [
    ...given.map(({ master, output }) => judge(master, output, leniency)),
    ...absent.map(judgeAbsence),
  ];
  const result = judgedCase(
    id,
    mismatches.filter((mismatch) => mismatch !== undefined),
    ran,
  );
  const lacksMark =
    result.verdict === "same" && given.some(({ master, output }) => lacksOnlyMark(master, output));
  const isTolerated =
    result.verdict === "same" && given.some(({ master, output }) => needsTolerance(master, output, leniency));
  const marked = lacksMark ? withNote(result, "byte order mark") : result;
  return isTolerated ? withNote(marked, "tolerance") : marked;
}

function settled(result: CaseResult): Check {
  return { id: result.id, run: () => Promise.resolve(result) };
}
