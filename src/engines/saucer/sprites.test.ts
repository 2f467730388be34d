import { drawSaucer } from "./sprites";

test("the saucer's dome is on top, where y is least", () => {
  expect(drawSaucer({ x: 0, y: 0 }, 1, {})).toContain(
    '<path d="M-2,-1 2,-1 5,1 -5,1 -2,3 2,3 5,1 2,-1 1,-3 -1,-3 -2,-1 -5,1 -2,-1"/>',
  );
});
