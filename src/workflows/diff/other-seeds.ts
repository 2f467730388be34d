import { both, type Both } from "../../core/both";
import { ownInputs, withoutRepeats } from "../../search/inputs";
import { differs } from "../../search/policies/overlooked";
import type { TracedSide } from "../../search/start-session";
import type { Comparison } from "./comparison";
import type { Findings } from "./findings";
import { findingFor } from "./investigate";

const MAX_SEEDS = 200;
const MAX_INPUTS = 20;

/** Every input of a cases file gets the same random numbers, so a change to a rare draw needs other seeds. */
export async function underOtherSeeds(
  { suite, sides, options }: Comparison,
  each: Both<TracedSide>,
): Promise<Partial<Findings>> {
  const draws = [...each.before.code, ...each.after.code].some(({ source }) =>
    source.includes("Math.random"),
  );
  if (!draws || each.after.suite.settings.seed === "by input") return {};
  const inputs = withoutRepeats(ownInputs(suite)).slice(0, MAX_INPUTS);
  const lastSeed = Math.min(MAX_SEEDS, options.runs / inputs.length);
  for (let seed = 2; seed <= lastSeed; seed++) {
    const seeded = sides.renewed(
      both((side) => ({ ...each[side], suite: each[side].suite.under({ seed }) })),
    );
    const trial = (await seeded.observe((await seeded.glance(inputs)).filter(differs))).find(differs);
    if (trial === undefined) continue;
    const finding = await findingFor({ suite, sides: seeded }, trial.input, { randomSeed: seed });
    return { ...finding, inputsTried: 1, inputsDistinct: 1, inputsDiffering: 1, distinctDiffering: 1 };
  }
  return {};
}
