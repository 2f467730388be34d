import { definitionIn } from "./fields";
import { planOf } from "./plan";

const plan = (fields) => planOf(definitionIn({ default: { run: String, ...fields } }));
const cycle = { self: {} };
cycle.self = cycle;

test.each([
  [{ examples: { a: [1, NaN] } }, "examples.a[1] is NaN"],
  [{ examples: { a: { b: undefined } } }, "examples.a.b is undefined"],
  [{ examples: { a: new Map() } }, "examples.a is an instance of Map"],
  [{ examples: { a: cycle } }, "examples.a.self is circular"],
  [{ combinations: { g: { n: [1n] } } }, "combinations.g.n[0] is a bigint"],
  [{ combinations: { g: { n: [] } } }, "combinations.g.n must be an array of at least one value"],
  [{ combinations: { g: { a: Array(1000).fill(0), b: Array(101).fill(0) } } }, "100,000 combinations"],
  [{ examples: {} }, "no examples and no combinations"],
  [{ examples: { a: 1 }, extension: "../x" }, "extension must be"],
  [{ examples: { a: 1 }, now: "yesterday" }, "now must be"],
])("bad definition %# is refused by name", (fields, message) => {
  expect(() => plan(fields)).toThrow(message);
});

test("negative zero survives the trip", () => {
  expect(JSON.parse(plan({ examples: { a: [-0] } }).cases[0].inputs[0])).toEqual([-0]);
});
