import type { Leg } from "./flights";
import { strokesOf } from "./strokes";

test.each<[string, Leg, number[][]]>([
  ["stays on the screen", { x: 10, y: 20, dx: 150, dy: 0, seconds: 2 }, [[10, 20, 310, 20]]],
  ["goes left from x = 0", { x: 0, y: 20, dx: -150, dy: 0, seconds: 1 }, [[1024, 20, 874, 20]]],
  [
    "crosses the top, then the side",
    { x: 924, y: 50, dx: 100, dy: -100, seconds: 2 },
    [
      [924, 50, 974, 0],
      [974, 1024, 1024, 974],
      [0, 974, 100, 874],
    ],
  ],
  [
    "crosses a corner",
    { x: 924, y: 924, dx: 100, dy: 100, seconds: 2 },
    [
      [924, 924, 1024, 1024],
      [0, 0, 100, 100],
    ],
  ],
  ["makes millions of laps", { x: 0, y: 20, dx: 128, dy: 0, seconds: 1e9 }, [[0, 20, 1024, 20]]],
])("the strokes of a leg that %s", (_, leg, strokes) => {
  expect(strokesOf(leg).map(([from, to]) => [from.x, from.y, to.x, to.y])).toEqual(strokes);
});
