import fs from "node:fs";
import path from "node:path";
import { both } from "../../core/both";
import { UserError } from "../../core/errors";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import type { Step } from "../../practice/exercise";
import { withPool, type Pool } from "../../run/process/pool";
import type { SearchOptions } from "../../search/inputs";
import { openSuite } from "../../suites/open";
import { casesFileAt, isCasesFile } from "../../suites/project";
import { scopeOf } from "../../suites/scope";
import { compareSuite } from "../diff/compare-suite";
import { merged, type Findings } from "../diff/findings";
import type { Progress } from "./progress";

/** Compares the learner's code with the clean engine, on our inputs: theirs might have been thinned out. */
export async function compareWithReference(
  { root, exercise: { casesFile = "" } }: Progress,
  step: Step & { readonly reference: string },
  search: SearchOptions,
): Promise<Findings> {
  const file = path.join(root, casesFile);
  if (!fs.existsSync(file))
    throw new UserError(`${casesFile} is how your code is run, and it is gone. Put it back.`);
  const scope = scopeOf({ root });
  const learnersFile = casesFileAt(root, file);
  // A failure is named after the cases file in which the learner is working.
  const { id } = casesFileAt(
    root,
    path.join(root, Object.keys(step.files ?? {}).find(isCasesFile) ?? casesFile),
  );
  const files = [{ ...casesFileAt(root, step.reference), id }, learnersFile];

  async function compare(pool: Pool): Promise<Findings> {
    const [reference, learners] = await pool.map(files, (each, runner) => openSuite(scope, each, runner));
    if (learners?.kind === "broken")
      return merged([{ problems: [{ id, side: "after", crash: learners.crash }] }]);
    if (reference?.kind !== "suite" || !learners) throw new Error(`${step.reference} could not be opened`);
    const suites = { before: reference, after: learners };
    const sides = both((side) => ({ suite: suites[side], version: scope.version }));
    const findings = await compareSuite(reference, sides, search);
    // The names of our own examples would mean nothing to the learner.
    return { ...findings, differences: findings.differences.map((each) => ({ ...each, id })) };
  }
  // With a runner for each file, the learner's code cannot affect the reference.
  return withPool(DEFAULT_TIMEOUT_MS, compare, files.length);
}
