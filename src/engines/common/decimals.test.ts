import { fixed, rounded } from "./decimals";

test.each([
  [4, "4.000"],
  [Math.SQRT2, "1.414"],
  [-1.2346, "-1.235"],
  [-0, "0.000"],
  [-0.0004, "0.000"],
])("%d prints as %s", (value, text) => {
  expect(fixed(value)).toBe(text);
});

test("a small negative number rounds to 0, not -0", () => {
  expect(rounded(-1e-9)).toBe(0);
});
