import { fakeSide, taking } from "../../../tests/fake-suite";
import { compareSuite } from "./compare-suite";

function compared(before, after) {
  const cases = [1, 2, 2, 3].map((n, index) => ({ id: `case ${index}`, inputs: [String(n)] }));
  const sides = { before: fakeSide(before), after: fakeSide(after, { cases }) };
  return compareSuite(sides.after.suite, sides, { runs: 0, seed: 1, onProgress: () => undefined });
}

test("a repeated input counts each time, and is listed once", async () => {
  expect(await compared(String, (n) => String(n === 2 ? 0 : n))).toMatchObject({
    inputsTried: 4,
    inputsDiffering: 2,
    changed: ["case 1", "case 2"],
    differences: [{ id: "case 1", input: "2" }],
  });
});

test("a hang is a difference on one side, and a problem on both", async () => {
  const hanging = (n) => (n === 3 ? taking(Infinity) : String(n));
  expect(await compared(String, hanging)).toMatchObject({ differences: [{ id: "case 3" }], problems: [] });
  expect(await compared(hanging, hanging)).toMatchObject({ differences: [], problems: [{ id: "case 3" }] });
});
