import fc from "fast-check";
import { areEqual, asCompared, digestOf } from "./compare";
import { crash, ranWith, timeOut } from "./outputs";

const text = (value) => ({ kind: "text", text: value });
const named = (outputs, leniency = undefined) => ({
  kind: "ran",
  outputs: new Map(Object.entries(outputs).map(([name, value]) => [name, text(value)])),
  leniency,
});

test("two digests are equal exactly when the judge would call the outputs the same", () => {
  const output = fc.oneof(
    fc.string({ unit: fc.constantFrom("a", "\r", "\n", "\udc80", "\udc81"), maxLength: 3 }).map(text),
    fc.uint8Array({ min: 96, max: 97, maxLength: 2 }).map((bytes) => ({ kind: "bytes", bytes })),
  );
  const agree = (before, after, exactLineEndings) => {
    const [first, second] = [before, after].map((each) =>
      digestOf({ ...ranWith(each), leniency: { exactLineEndings } }),
    );
    return (first === second) === areEqual(asCompared("", { before, after }, { exactLineEndings }));
  };
  fc.assert(fc.property(output, output, fc.boolean(), agree), { seed: 1, numRuns: 5000 });
});

test("the names of outputs count, and their order does not", () => {
  expect(digestOf(named({ a: "1", b: "2" }))).toBe(digestOf(named({ b: "2", a: "1" })));
  expect(digestOf(named({ a: "1", b: "" }))).not.toBe(digestOf(named({ a: "", b: "1" })));
  expect(digestOf(named({ a: "1" }))).not.toBe(digestOf(named({ a: "1", b: "" })));
});

test("a tolerance is measured from the reference run", () => {
  const filter = (_, expected, received) => [
    expected,
    Math.abs(expected - received) < 2 ? expected : received,
  ];
  const [first, near, far] = ["10", "11", "12"].map((value) => named({ a: value }, { filter }));
  expect([near, far].map((each) => digestOf(each, first) === digestOf(first))).toEqual([true, false]);
});

test("crashes differ by their reason, and time-outs do not differ by their limit", () => {
  expect(digestOf(crash("a"))).not.toBe(digestOf(crash("b")));
  expect(digestOf(timeOut(1))).toBe(digestOf(timeOut(2)));
});
