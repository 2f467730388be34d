import { both, type Both } from "../../core/both";
import { readSource } from "../../run/loader/files";
import { ownInputs, withoutRepeats } from "../../search/inputs";
import type { Side } from "../../search/observe";
import { differs } from "../../search/side-by-side";
import type { SearchableSuite } from "../../suites/suite";
import type { Comparison } from "./comparison";
import type { Findings } from "./findings";
import { findingFor } from "./investigate";

const MAX_SEEDS = 200;
const MAX_INPUTS = 20;

/** Every input of a cases file gets the same random numbers, so a change to a rare draw needs other seeds. */
export async function underOtherSeeds(
  { suite, sideBySide, options }: Comparison,
  sides: Both<Side<SearchableSuite>>,
  files: Both<readonly string[]>,
): Promise<Partial<Findings>> {
  const draws = Object.values(files)
    .flat()
    .some((file) => readSource(file).includes("Math.random"));
  if (!draws || sides.after.suite.settings.seed === "by input") return {};
  const inputs = withoutRepeats(ownInputs(suite)).slice(0, MAX_INPUTS);
  const lastSeed = Math.min(MAX_SEEDS, options.runs / inputs.length);
  for (let seed = 2; seed <= lastSeed; seed++) {
    const seeded = sideBySide.renewed(
      both((side) => ({ ...sides[side], suite: sides[side].suite.under({ seed }) })),
    );
    const trial = (await seeded.run(inputs)).find(differs);
    if (trial === undefined) continue;
    const finding = await findingFor({ suite, sideBySide: seeded }, trial.input, { randomSeed: seed });
    return { ...finding, inputsTried: 1, inputsDistinct: 1, inputsDiffering: 1, distinctDiffering: 1 };
  }
  return {};
}
