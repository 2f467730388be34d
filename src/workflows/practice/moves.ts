// The ways from one step to another.
import fs from "node:fs";
import path from "node:path";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import type { Step } from "../../practice/exercise";
import { withPool } from "../../run/process/pool";
import { writeAtomically } from "../../store/files";
import { scopeOf } from "../../suites/scope";
import { approve } from "../approve";
import { check } from "../check";
import { commitAll, returnTo, startOfStep } from "./history";
import { isFitToGoOn, type Attempt } from "./objections";
import { saveProgress, type Progress } from "./progress";
import { beginStep, copyTemplate } from "./scaffold";

export interface Skipped {
  /** The branch that keeps the learner's work, if it had to be set aside. */
  readonly branch?: string;
  readonly wasGiven: boolean;
}

const FINISHED = { title: "Finished", brief: "There are no more steps." };

/** Commits the work, and then the start of the next step, which may hold a failing test. */
export async function advance(progress: Progress, step: Step, message = step.title): Promise<void> {
  const { root, exercise } = progress;
  await commitAll(root, message);
  const next: Pick<Step, "title" | "brief" | "files"> = exercise.steps[progress.step + 1] ?? FINISHED;
  const added = Object.keys(next.files ?? {})
    .map((name) => path.join(root, name))
    .filter((file) => !fs.existsSync(file));
  saveProgress({ ...progress, step: progress.step + 1 });
  beginStep(root, next);
  await commitAll(root, next === FINISHED ? "Finish the exercise" : `Begin: ${next.title}`).catch(
    (error: unknown) => {
      for (const file of added) fs.rmSync(file);
      saveProgress(progress);
      beginStep(root, step);
      throw error;
    },
  );
}

/** Returns the branch that keeps the abandoned work, if there was any. */
export async function goBack({ root }: Progress, step: Step): Promise<string | undefined> {
  const branch = await returnTo(root, await startOfStep(root), step.name);
  // Release 0.1.0 left a step's brief and tests out of its first commit.
  beginStep(root, step);
  await commitAll(root, `Go back to the start of: ${step.title}`);
  return branch;
}

/** Keeps the learner's project if the next step can build on it. Otherwise it is given what it lacks. */
export async function skip(attempt: Attempt): Promise<Skipped> {
  const { progress, step } = attempt;
  const isLast = progress.step === progress.exercise.steps.length - 1;
  const skipped = isLast || (await isFitToGoOn(attempt)) ? { wasGiven: false } : await catchUp(attempt);
  await advance(progress, step, `Skip: ${step.title}`);
  return skipped;
}

async function catchUp({ progress, step, search }: Attempt): Promise<Skipped> {
  const { root, exercise } = progress;
  const branch = await goBack(progress, step);
  if (progress.markdown !== undefined) {
    if (step.kind === "pinning")
      await (require("./own-kata") as typeof import("./own-kata")).pinAndApprove(root, search);
    return { branch, wasGiven: step.kind === "pinning" };
  }
  if (step.kind === "pinning") copyTemplate(exercise, root);
  for (const [name, text] of Object.entries(step.catchUp ?? {})) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeAtomically(path.join(root, name), text);
  }
  if (step.kind === "feature") {
    await withPool(DEFAULT_TIMEOUT_MS, (pool) => check(scopeOf({ root }), pool));
    await approve(scopeOf({ root }), { all: true, prune: false, upgrade: false });
  }
  return { branch, wasGiven: step.kind !== "refactoring" };
}
