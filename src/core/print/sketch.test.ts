import fc from "fast-check";
import { Describer } from "./describe";
import { compactly } from "./printed";
import { sketch } from "./sketch";

const printed = (value) => compactly(new Describer().describe(value));
const sketched = (value) => sketch(value, { keepsKeyOrder: false });

test("two plain values have one sketch exactly when they print alike", () => {
  const value = fc.anything({
    maxDepth: 2,
    maxKeys: 2,
    key: fc.constantFrom("a", "0", "length"),
    values: [fc.constantFrom(0, -0, 1, "1", "", ",", null, undefined, NaN)],
  });
  fc.assert(
    fc.property(value, value, (a, b) => (sketched(a) === sketched(b)) === (printed(a) === printed(b))),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  [
    "an instance",
    new (class {
      id = 1;
    })(),
  ],
  ["a map", { in: new Map() }],
  ["a function", [() => 1]],
  ["a symbol's field", { [Symbol("a")]: 1 }],
  ["a list with a field", Object.assign([1], { extra: 1 })],
  ["a cycle", ((list) => (list.push(list), list))([])],
])("%s has none", (_, value) => expect(sketched(value)).toBeUndefined());
