import fc from "fast-check";
import clean from "./references/standard";
import twin from "./start/approvals/scorer.cases";

function expectAgreementOn(inputs) {
  expect(inputs.length).toBeGreaterThan(0);
  for (const input of inputs) expect([input, twin.run(input)]).toEqual([input, clean.run(input)]);
}

function everyCombinationOf(grid) {
  return Object.entries(grid).reduce(
    (inputs, [field, values]) =>
      inputs.flatMap((input) => values.map((value) => ({ ...input, [field]: value }))),
    [{}],
  );
}

describe("the tangled bowling code agrees with the standard rules", () => {
  test("on the golden masters' inputs", () => {
    expectAgreementOn(Object.values(twin.examples));
    expectAgreementOn(Object.values(twin.combinations).flatMap(everyCombinationOf));
  });

  test("on generated inputs", () => {
    expectAgreementOn(fc.sample(twin.inputs(fc), { seed: 1, numRuns: 5000 }));
  });
});
