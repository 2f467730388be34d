// What each kind of step demands, in the order in which a learner should hear of it.
import type { Both } from "../../core/both";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import type { Outcome } from "../../core/outputs";
import { areGreen } from "../../core/verdict";
import type { Step } from "../../practice/exercise";
import { withPool } from "../../run/process/pool";
import type { SearchOptions } from "../../search/inputs";
import { scopeOf } from "../../suites/scope";
import { check, type CheckResult } from "../check";
import { diff } from "../diff";
import { hasCallerDifference, type Difference, type Findings } from "../diff/findings";
import type { StrengthResult } from "../strength";
import { codeOfStep, hasChanged } from "./code";
import { disagreementIn } from "./experiment";
import { startOfStep } from "./history";
import { strengthOnOurInputs } from "./holes";
import type { Progress } from "./progress";
import { compareWithReference } from "./reference";
import { alteredTests, hasOwnFailingTest } from "./tests";
import { typeErrorsIn } from "./type-errors";

/** Why a step is not met. */
export type Objection =
  | { readonly kind: "unchanged" | "changed too early" | "no test of your own" | "no cases" }
  | { readonly kind: "type errors" | "tests altered"; readonly lines: readonly string[] }
  | { readonly kind: "not green"; readonly check: CheckResult }
  | { readonly kind: "holes"; readonly strength: StrengthResult }
  | { readonly kind: "experiment failed"; readonly failure: string; readonly outcomes: Both<Outcome> }
  | { readonly kind: "behaviour changed" | "not as required"; readonly diff: Findings };

export interface Attempt {
  readonly progress: Progress;
  readonly step: Step;
  readonly search: SearchOptions;
  /** Hears of the differences that do not count against the step. */
  readonly onExcused?: (differences: readonly Difference[]) => void;
}

type Answer = Promise<Objection | undefined>;
type Demand = (attempt: Attempt) => Answer | Awaited<Answer>;

const DEMANDS: Record<Step["kind"], readonly Demand[]> = {
  pinning: [codeUntouched, followsRules, green, noHoles],
  refactoring: [realChange, sameBehaviour, followsRules, wellTyped, passesExperiment, green],
  feature: [changedForAFeature, followsRules, green],
  "test-first": [testsIntact, followsRules, green, ownTest],
};

export function objectionTo(attempt: Attempt): Answer {
  return firstObjection(DEMANDS[attempt.step.kind], attempt);
}

/** Whether the next step could build on the project as it is. */
export async function isFitToGoOn(attempt: Attempt): Promise<boolean> {
  const demands = attempt.step.kind === "pinning" ? DEMANDS.pinning : [testsIntact, followsRules, green];
  return (await firstObjection(demands, attempt)) === undefined;
}

async function firstObjection(demands: readonly Demand[], attempt: Attempt): Answer {
  for (const demand of demands) {
    const objection = await demand(attempt);
    if (objection !== undefined) return objection;
  }
  return undefined;
}

async function codeUntouched({ progress }: Attempt): Answer {
  const code = await codeOfStep(progress.root);
  const hidesMutants = code.after.some(({ source }) => source.includes("assay-ignore-mutants"));
  return hidesMutants || hasChanged(code) ? { kind: "changed too early" } : undefined;
}

async function realChange({ progress }: Attempt): Answer {
  return hasChanged(await codeOfStep(progress.root)) ? undefined : { kind: "unchanged" };
}

/** Where no reference tells whether a feature is there, the code must at least have changed. */
async function changedForAFeature(attempt: Attempt): Answer {
  return attempt.step.reference === undefined ? realChange(attempt) : undefined;
}

async function sameBehaviour({ progress: { root }, search, onExcused }: Attempt): Answer {
  const options = {
    ...search,
    before: await startOfStep(root),
    filters: [],
    modules: [],
    timeoutMs: DEFAULT_TIMEOUT_MS,
  };
  return objectionIn("behaviour changed", await diff(root, options), onExcused);
}

async function followsRules({ progress, step, search, onExcused }: Attempt): Answer {
  if (step.reference === undefined) return undefined;
  return objectionIn(
    "not as required",
    await compareWithReference(progress, { ...step, reference: step.reference }, search),
    onExcused,
  );
}

/** A coach's code may never have been free of such errors. */
async function wellTyped({ progress: { root, isFirstEdition, markdown } }: Attempt): Answer {
  const lines =
    isFirstEdition || markdown !== undefined
      ? []
      : typeErrorsIn(
          root,
          (await codeOfStep(root)).after.map(({ file }) => file),
        );
  return lines.length === 0 ? undefined : { kind: "type errors", lines };
}

async function passesExperiment({ progress, step: { experiment } }: Attempt): Answer {
  const outcomes = experiment && (await disagreementIn(progress.root, experiment));
  return outcomes && { kind: "experiment failed", failure: experiment.failure, outcomes };
}

async function green({ progress: { root } }: Attempt): Answer {
  if (scopeOf({ root }).project.suiteFiles.length === 0) return { kind: "no cases" };
  const result = await withPool(DEFAULT_TIMEOUT_MS, (pool) => check(scopeOf({ root }), pool));
  return areGreen(result.cases) ? undefined : { kind: "not green", check: result };
}

async function noHoles({ progress, step, search }: Attempt): Answer {
  const strength = await strengthOnOurInputs(progress, step, search);
  return strength.survivors.some(({ hole }) => hole) ? { kind: "holes", strength } : undefined;
}

function testsIntact({ progress }: Attempt): Objection | undefined {
  const lines = alteredTests(progress);
  return lines.length === 0 ? undefined : { kind: "tests altered", lines };
}

async function ownTest({ progress }: Attempt): Answer {
  return progress.isFirstEdition || (await hasOwnFailingTest(progress))
    ? undefined
    : { kind: "no test of your own" };
}

function objectionIn(
  kind: "behaviour changed" | "not as required",
  diff: Findings,
  onExcused: Attempt["onExcused"],
): Objection | undefined {
  // A script that no caller would write may differ after an honest refactoring.
  const isHarmless =
    diff.inputsDiffering === 0 ||
    (diff.differences.length > 0 && diff.unstable.length === 0 && !hasCallerDifference(diff));
  if (!isHarmless || diff.problems.length > 0) return { kind, diff };
  onExcused?.(diff.differences);
  return undefined;
}
