import { fakeSide, inputsOf, tracing } from "../../../tests/fake-suite";
import { Sides } from "../sides";
import { confirm, isStateless, varyingAmong } from "./stability";

const giving = (...values) => fakeSide(() => (values.length > 1 ? values.shift() : values[0]));

test.each([
  ["each side agrees with itself", ["a"], ["b"], { isStable: true }],
  ["a side wavers on its last run", ["a"], ["b", "b", "b", "c"], { isStable: false, side: "after" }],
  ["the difference does not show again", ["a"], ["a"], { isStable: false }],
])("confirming when %s", async (_, before, after, verdict) => {
  const { isStable, side } = await confirm({ before: giving(...before), after: giving(...after) }, "1");
  expect({ isStable, side }).toEqual(verdict);
});

test("only the inputs whose output varies are named, each with its side", async () => {
  let count = 0;
  const sides = new Sides({
    before: fakeSide((n) => (n === 3 ? ++count : 0)),
    after: fakeSide((n) => (n === 2 ? ++count : 0)),
  });
  const varying = await varyingAmong(sides, await sides.observe(inputsOf(1, 2, 3)));
  expect(Object.fromEntries(varying)).toEqual({ 2: "after", 3: "before" });
});

test("a cache is state, though it changes no result", async () => {
  const steps = [9, 1, 1];
  let count = 0;
  const cached = fakeSide(() => tracing({ steps: steps[count++ % 3] }));
  expect(await isStateless(cached, inputsOf(1, 2, 3))).toBe(false);
  expect(
    await isStateless(
      fakeSide((n) => tracing({ steps: n })),
      inputsOf(1, 2, 3),
    ),
  ).toBe(true);
});
