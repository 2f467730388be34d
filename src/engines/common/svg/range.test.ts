import { rangeOf, roundStep, ticksIn } from "./range";

test.each([
  [0.13, 0.2],
  [1, 1],
  [4.1, 5],
  [5.1, 10],
  [1.5e14, 2e14],
])("a step of about %d is %d", (rough, step) => {
  expect(roundStep(rough)).toBe(step);
});

test("ticks include both ends, with no rounding error and no -0", () => {
  expect(ticksIn({ least: -0.05, most: 0.3 }, 0.1)).toEqual([0, 0.1, 0.2, 0.3]);
});

test("a range takes more values than a call has room for arguments", () => {
  expect(rangeOf(Array.from({ length: 500_000 }, (_, index) => index))).toEqual({ least: 0, most: 499_999 });
});
