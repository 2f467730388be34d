import path from "node:path";
import { draw, fastCheck } from "../../core/draw";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import { definitionIn } from "../../core/fields";
import { planOf } from "../../core/plan";
import type { Step } from "../../practice/exercise";
import { withPool } from "../../run/process/pool";
import type { SearchOptions } from "../../search/inputs";
import { scopeOf } from "../../suites/scope";
import type { InputSource } from "../../suites/suite";
import { strength, type StrengthResult } from "../strength";
import type { GivenInputs } from "../strength/holes";
import type { Progress } from "./progress";

/** Measures the learner's cases, and looks for holes with our inputs: theirs might have been thinned out. */
export function strengthOnOurInputs(
  { root, exercise }: Progress,
  { reference }: Step,
  search: SearchOptions,
): Promise<StrengthResult> {
  const given =
    reference === undefined ? undefined : inputsOf(reference, path.join(root, exercise.casesFile ?? ""));
  return withPool(DEFAULT_TIMEOUT_MS, (pool) =>
    strength(scopeOf({ root }), pool, { ...search, mutate: [], isBasic: true, keep: false, given }),
  );
}

function inputsOf(reference: string, file: string): GivenInputs {
  const ours = definitionIn(require(reference));
  const arbitrary = ours.inputs?.(fastCheck());
  const source: InputSource = (origin, count) => (arbitrary ? draw(arbitrary, origin, count) : []);
  return { file, source, examples: planOf(ours).cases.flatMap(({ inputs }) => inputs) };
}
