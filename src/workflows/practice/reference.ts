import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import type { Step } from "../../practice/exercise";
import { Runner } from "../../run/runner";
import { casesFileAt, scanProject } from "../../suites/project";
import { suiteOf } from "../../suites/suite";
import type { DiffResult } from "../diff";
import { compareFile } from "../diff/compare-file";
import { merged } from "../diff/findings";
import type { SearchOptions } from "../search/inputs";
import type { Progress } from "./progress";

/** Compares the learner's code with the clean engine, on our inputs: theirs might have been thinned out. */
export async function compareWithReference(
  { root, exercise }: Progress,
  step: Step,
  search: SearchOptions,
): Promise<DiffResult> {
  const file = path.join(root, exercise.casesFile);
  if (!fs.existsSync(file))
    throw new UserError(`${exercise.casesFile} is how your code is run, and it is gone. Put it back.`);
  const sides = {
    before: { runner: new Runner({ root }, DEFAULT_TIMEOUT_MS), file: step.reference },
    after: { runner: new Runner({ root }, DEFAULT_TIMEOUT_MS), file },
  };
  const labels = {
    before: { label: "the rules", staleLockfiles: [] },
    after: { label: "your code", staleLockfiles: [] },
  };
  try {
    const [reference, learners] = await Promise.all([
      sides.before.runner.open(step.reference),
      sides.after.runner.open(file),
    ]);
    const { id } = casesFileAt(root, file);
    const suite = suiteOf(scanProject(root), { ...casesFileAt(root, step.reference), id }, reference);
    if (suite.kind === "crashed") throw new Error(`${step.reference}: ${suite.reason}`);
    const findings =
      learners.kind === "crashed"
        ? merged([{ problems: [{ id, side: "after", crash: learners }] }])
        : await compareFile(suite, sides, search);
    return { ...findings, seed: search.seed, sides: labels };
  } finally {
    for (const { runner } of Object.values(sides)) runner.close();
  }
}
