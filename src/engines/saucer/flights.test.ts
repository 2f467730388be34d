import { placeDuring, shotsIn, visitsIn } from "./flights";
import { simulateSaucer } from "./simulate";

test("a visit lasts until the saucer leaves, or until the last whole step", () => {
  const visits = visitsIn(simulateSaucer({ rules: "published", step: 1, seconds: 26.5 }));
  expect(visits).toMatchObject([[{ x: 0, dx: 150, seconds: 8 }], [{ x: 0, dx: -150, seconds: 2 }]]);
});

test("a shot flies for 3 s, or until the run ends", () => {
  const shots = shotsIn(simulateSaucer({ step: 1, seconds: 12 }));
  expect(shots.map(({ seconds }) => seconds)).toEqual([3, 2, 0]);
});

test("a place during a visit follows its turns", () => {
  const first = { x: 0, y: 0, dx: 100, dy: 0, seconds: 1 };
  const second = { x: 100, y: 0, dx: 100, dy: 100, seconds: 3 };
  expect(placeDuring([first, second], 1 / 8)).toEqual({ x: 50, y: 0 });
  expect(placeDuring([first, second], 1 / 2)).toEqual({ x: 200, y: 100 });
});
