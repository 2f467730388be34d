import { planAround } from "./plan";

test("east is right and south is down, at one scale", () => {
  const { pixelAt } = planAround([
    [0, 0, 0],
    [100, 3, 0],
  ]);
  const [origin, southEast] = [pixelAt(0, 0), pixelAt(1, 1)];
  expect(southEast.x).toBeGreaterThan(origin.x);
  expect(southEast.y - origin.y).toBeCloseTo(southEast.x - origin.x);
});
