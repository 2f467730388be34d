import { fakeSide, inputsOf, taking } from "../../tests/fake-suite";
import { firstDifference } from "./first-difference";
import { observeAll, TimeLimit } from "./observe";

const upTo = (count) => inputsOf(...Array(count).keys());
const observe = (side, inputs) => observeAll(side, inputs, { time: new TimeLimit(10_000) });

test("a slow input gets the full limit, and raises the short one", async () => {
  const side = fakeSide(() => taking(700));
  expect((await observe(side, upTo(2))).map(({ status }) => status)).toEqual(["succeeded", "succeeded"]);
  expect(side.calls.map(({ limitMs }) => limitMs)).toEqual([500, 10_000, 2800]);
});

test("only the first hang is waited out, and after twelve no more inputs are run", async () => {
  const side = fakeSide(() => taking(Infinity));
  expect(await observe(side, upTo(100))).toHaveLength(12);
  expect(side.calls.filter(({ limitMs }) => limitMs > 500)).toHaveLength(1);
});

test.each([0, 7, 8, 1500])(
  "the first difference is found at input %i, and nothing after it is run",
  async (at) => {
    const known = await observe(fakeSide(String), upTo(2000));
    const changed = fakeSide((n) => (n >= at ? "other" : String(n)));
    expect((await firstDifference(changed, known)).input).toBe(String(at));
    expect(changed.calls).toHaveLength(at + 1);
  },
);

test("the same code has no first difference, and code that hangs has one", async () => {
  const known = await observe(fakeSide(String), upTo(20));
  expect(await firstDifference(fakeSide(String), known)).toBeUndefined();
  expect(await firstDifference(fakeSide(String), [])).toBeUndefined();
  expect(
    await firstDifference(
      fakeSide(() => taking(Infinity)),
      known,
    ),
  ).toBe(known[0]);
});
