import { fakeSide, inputsOf } from "../../tests/fake-suite";
import { SideBySide } from "./side-by-side";
import { confirm, unrepeatable } from "./stability";

const giving = (...values) => fakeSide(() => (values.length > 1 ? values.shift() : values[0]));

test.each([
  ["each side agrees with itself", ["a"], ["b"], { isStable: true }],
  ["a side wavers on its last run", ["a"], ["b", "b", "b", "c"], { isStable: false, side: "after" }],
  ["the difference does not show again", ["a"], ["a"], { isStable: false }],
])("confirming when %s", async (_, before, after, verdict) => {
  const { isStable, side } = await confirm({ before: giving(...before), after: giving(...after) }, "1");
  expect({ isStable, side }).toEqual(verdict);
});

test("only the inputs whose output varies are unrepeatable", async () => {
  let count = 0;
  const sideBySide = new SideBySide({
    before: fakeSide(String),
    after: fakeSide((n) => (n === 2 ? ++count : 0)),
  });
  const varying = await unrepeatable(sideBySide, await sideBySide.run(inputsOf(1, 2, 3)));
  expect(Array.from(varying, ({ input }) => input)).toEqual(["2"]);
});
