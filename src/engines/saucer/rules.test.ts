import type { Happening } from "./events";
import { advance, NEW_WORLD, RULE_SETS, type World } from "./rules";

const SAUCER = { x: 212, y: 112, dx: 150, dy: 0, turnTimer: 0, fireTimer: 0 };
const DIAGONAL = 150 / Math.SQRT2;
const NO_SHIP = { destroyed: true, timer: 0 } as const;

/** One story step, which must use exactly the given draws. */
function stepOnce(start: Partial<World>, seconds: number, draws: number[] = []) {
  const happenings: Happening[] = [];
  const random = jest.fn(() => draws[random.mock.calls.length - 1] as number) as jest.Mock<number, []>;
  const report = (happening: Happening) => void happenings.push(happening);
  const world = advance({ ...NEW_WORLD, ...start }, { seconds, abilities: RULE_SETS.story, random, report });
  expect(random).toHaveBeenCalledTimes(draws.length);
  return { world, happenings };
}

function near(fields: Record<string, number>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, expect.closeTo(value, 6)]));
}

describe("turning", () => {
  test.each([
    [0, 150, 150, 0],
    [0.499, 150, 150, 0],
    [0.5, 150, DIAGONAL, -DIAGONAL],
    [0.749, -150, -DIAGONAL, -DIAGONAL],
    [0.75, 150, DIAGONAL, DIAGONAL],
    [0.999, -DIAGONAL, -DIAGONAL, DIAGONAL],
    [0.2, -DIAGONAL, -150, 0],
  ])("a draw of %d at dx %d gives the velocity (%d, %d)", (draw, before, dx, dy) => {
    const { happenings } = stepOnce({ saucer: { ...SAUCER, dx: before, turnTimer: 1 } }, 0.1, [draw]);
    expect(happenings).toMatchObject([{ type: "turn", ...near({ dx, dy }) }]);
  });

  test("it holds its course until 1.1 s have passed", () => {
    expect(stepOnce({ saucer: { ...SAUCER, turnTimer: 1 } }, 0.099).happenings).toEqual([]);
  });
});

describe("firing", () => {
  // After half a second the saucer is at (212, 112): 300 left of the ship and 400 above it.
  const saucer = { ...SAUCER, x: 137, fireTimer: 0.5 };
  const missile = { x: 0, y: 0, dx: 0, dy: 0, age: 0 };

  test("a draw under one in four aims at the ship, at 500/3 units a second", () => {
    const { happenings } = stepOnce({ saucer }, 0.5, [0.249, 0.5]);
    expect(happenings).toMatchObject([{ aimed: true, ...near({ x: 212, y: 112, dx: 100, dy: 400 / 3 }) }]);
  });

  test("any other shot takes its direction from the second draw", () => {
    const { happenings } = stepOnce({ saucer }, 0.5, [0.25, 0.25]);
    expect(happenings).toMatchObject([{ aimed: false, ...near({ dx: 0, dy: 500 / 3 }) }]);
  });

  test("with no ship, no shot is aimed", () => {
    const { happenings } = stepOnce({ saucer, ship: NO_SHIP }, 0.5, [0, 0.5]);
    expect(happenings).toMatchObject([{ aimed: false, ...near({ dx: -500 / 3, dy: 0 }) }]);
  });

  test("with two missiles in flight the shot is skipped and the timer starts again", () => {
    const { world, happenings } = stepOnce({ saucer, missiles: [missile, missile] }, 0.5);
    expect(happenings).toEqual([]);
    expect(world.saucer?.fireTimer).toBe(0);
  });

  test("a missile that ends makes room for a shot in the same step", () => {
    const { happenings } = stepOnce({ saucer, missiles: [{ ...missile, age: 2.5 }, missile] }, 0.5, [0, 0]);
    expect(happenings.map(({ type }) => type)).toEqual(["missile-gone", "fire"]);
  });

  test("a missile flies 500 units however long the step", () => {
    const { happenings } = stepOnce({ missiles: [{ ...missile, dx: -500 / 3 }] }, 5);
    expect(happenings).toMatchObject([{ type: "missile-gone", ...near({ x: 524 }) }]);
  });
});

describe("the ship", () => {
  const missileAt = (x: number, y: number) => ({ x, y, dx: 0, dy: 0, age: 0 });

  test.each([
    [527, 532, true],
    [527, 532.01, false],
    [487, 512, true],
    [486.99, 512, false],
  ])("a missile at (%d, %d) destroys it: %s", (x, y, destroyed) => {
    expect(stepOnce({ missiles: [missileAt(x, y)] }, 0.1).world.ship.destroyed).toBe(destroyed);
  });

  test("two missiles destroy it once", () => {
    const { happenings } = stepOnce({ missiles: [missileAt(512, 512), missileAt(512, 512)] }, 0.1);
    expect(happenings.map(({ type }) => type)).toEqual(["ship-hit"]);
  });

  test("it is still away after exactly 4 s", () => {
    expect(stepOnce({ ship: NO_SHIP }, 4).happenings).toEqual([]);
  });

  test("after more than 4 s it is at the centre, at rest, at angle 0 and scale 3", () => {
    expect(stepOnce({ ship: NO_SHIP }, 4.001).happenings).toEqual([
      { type: "ship-back", x: 512, y: 512, dx: 0, dy: 0, angle: 0, scale: 3 },
    ]);
  });

  test.each([
    [0.25, 2.25],
    [0.5, 1.5],
    [1, 1],
  ])("%d s after dropping in, its scale is %d", (seconds, scale) => {
    const { world } = stepOnce({ ship: { destroyed: false, scale: 3 } }, seconds);
    expect(world.ship).toEqual({ destroyed: false, scale });
  });
});
