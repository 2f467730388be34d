import fc from "fast-check";
import { planOf } from "../core/plan";
import standard from "./bowling/references/standard";
import scorer from "./bowling/start/approvals/scorer.cases";
import classic from "./gilded-rose/references/classic";
import inn from "./gilded-rose/start/approvals/inn.cases";

describe.each([
  ["bowling", "standard", scorer, standard],
  ["gilded-rose", "classic", inn, classic],
])("the tangled %s code agrees with the %s rules", (_kata, _rules, twin, clean) => {
  function expectAgreementOn(inputs) {
    expect(inputs.length).toBeGreaterThan(0);
    for (const input of inputs) expect([input, twin.run(input)]).toEqual([input, clean.run(input)]);
  }

  test("on the golden masters' inputs", () => {
    for (const { inputs } of planOf(twin).cases) expectAgreementOn(inputs.map((input) => JSON.parse(input)));
  });

  test("on generated inputs", () => {
    expectAgreementOn(fc.sample(twin.inputs(fc), { seed: 1, numRuns: 5000 }));
  });
});
