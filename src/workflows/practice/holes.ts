import path from "node:path";
import { draw, fastCheck } from "../../core/draw";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import { definitionIn, planOf } from "../../core/plan";
import type { Step } from "../../practice/exercise";
import { withPool } from "../../run/process/pool";
import type { SearchOptions } from "../../search/inputs";
import { scopeOf } from "../../suites/scope";
import type { InputSource } from "../../suites/suite";
import { strength, type StrengthResult } from "../strength";
import type { Progress } from "./progress";

/** Measures the learner's cases, and looks for holes with our inputs: theirs might have been thinned out. */
export function strengthOnOurInputs(
  { root, exercise }: Progress,
  step: Step,
  search: SearchOptions,
): Promise<StrengthResult> {
  const ours = definitionIn(require(step.reference));
  const arbitrary = ours.inputs?.(fastCheck());
  const source: InputSource = (origin, count) => (arbitrary ? draw(arbitrary, origin, count) : []);
  const given = {
    file: path.join(root, exercise.casesFile),
    source,
    examples: planOf(ours).cases.flatMap(({ inputs }) => inputs),
  };
  return withPool(DEFAULT_TIMEOUT_MS, (pool) =>
    strength(scopeOf({ root }), pool, { ...search, mutate: [], isBasic: true, keep: false, given }),
  );
}
