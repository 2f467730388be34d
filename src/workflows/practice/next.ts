import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import { areGreen } from "../../core/verdict";
import type { Step } from "../../practice/exercise";
import { withPool } from "../../run/process/pool";
import { scopeOf } from "../../suites/scope";
import { check, type CheckResult } from "../check";
import { diff } from "../diff";
import type { Findings } from "../diff/findings";
import type { SearchOptions } from "../../search/inputs";
import { commitAll, hasCodeChanged, startOfStep } from "./history";
import { saveProgress, type Progress } from "./progress";
import { compareWithReference } from "./reference";
import { beginStep } from "./scaffold";

/** Why a step is not met. */
export type Objection =
  | { readonly kind: "unchanged" }
  | { readonly kind: "not green"; readonly check: CheckResult }
  | { readonly kind: "behaviour changed" | "not as required"; readonly diff: Findings };

/** Commits the current step and begins the next, unless there is an objection. */
export async function advance(
  progress: Progress,
  step: Step,
  search: SearchOptions,
): Promise<Objection | undefined> {
  const { root, exercise } = progress;
  const objection =
    (step.kind === "refactoring" ? await objectionToRefactoring(root, search) : undefined) ??
    objectionIn("not as required", await compareWithReference(progress, step, search)) ??
    (await objectionToMasters(root));
  if (objection !== undefined) return objection;

  const next = exercise.steps[progress.step + 1];
  saveProgress({ ...progress, step: progress.step + 1 });
  if (next === undefined) beginStep(root, { title: "Finished", brief: "There are no more steps." });
  await commitAll(root, step.title).catch((error: unknown) => {
    saveProgress(progress);
    beginStep(root, step);
    throw error;
  });
  // The next step may begin with a failing test, which has no place in that commit.
  if (next !== undefined) beginStep(root, next);
  return undefined;
}

async function objectionToRefactoring(root: string, search: SearchOptions): Promise<Objection | undefined> {
  const start = await startOfStep(root);
  if (!(await hasCodeChanged(root, start))) return { kind: "unchanged" };
  const result = await diff(root, {
    ...search,
    before: start,
    filters: [],
    modules: [],
    timeoutMs: DEFAULT_TIMEOUT_MS,
  });
  return objectionIn("behaviour changed", result);
}

async function objectionToMasters(root: string): Promise<Objection | undefined> {
  const result = await withPool(DEFAULT_TIMEOUT_MS, (pool) => check(scopeOf({ root }), pool));
  return areGreen(result.cases) ? undefined : { kind: "not green", check: result };
}

function objectionIn(kind: "behaviour changed" | "not as required", diff: Findings): Objection | undefined {
  return diff.inputsDiffering + diff.problems.length === 0 ? undefined : { kind, diff };
}
