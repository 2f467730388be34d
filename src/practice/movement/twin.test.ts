import * as fc from "fast-check";
import published from "./references/published";
import twin from "./start/approvals/movement.cases";

test.each(Object.entries(twin.examples))("the twin plays %s as the clean engine does", (_name, script) => {
  expect(twin.run(script)).toBe(published.run(script));
});

test("the twin plays generated scripts as the clean engine does", () => {
  const agrees = fc.property(twin.inputs(fc), (script) => {
    expect(twin.run(script)).toBe(published.run(script));
  });
  fc.assert(agrees, { seed: 1, numRuns: 1000 });
});
