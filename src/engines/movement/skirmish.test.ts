import fc from "fast-check";
import { InputError, MoveRefusedError, playScript, Skirmish } from "./index";
import type { Command, MovementRules, Point } from "./index";

const ORIGIN: Point = [0, 0, 0];
const RULES = ["published", "euclidean"] as const;

function scoutGame(rules?: MovementRules, movement = 4, position = ORIGIN): Skirmish {
  return new Skirmish({ rules, models: [{ name: "Scout", movement, position }] });
}

describe("distance", () => {
  test.each<[MovementRules, Point, Point, number, string]>([
    ["published", [1, 2, 1], [2, 1, 2], 1.554, "move"],
    ["euclidean", [1, 2, 1], [2, 1, 2], 1.732, "move"],
    ["published", ORIGIN, [5, 6, 3], 4.1, "refused"],
    ["euclidean", ORIGIN, [5, 6, 3], 8.367, "refused"],
    ["published", ORIGIN, [5, 4, 3], 3.925, "move"],
    ["euclidean", ORIGIN, [5, 4, 3], 7.071, "refused"],
    ["published", ORIGIN, [1, 1, 0], 1.189, "move"],
    ["euclidean", ORIGIN, [1, 1, 0], 1.414, "move"],
    ["published", ORIGIN, [16, 0, 0], 4, "move"],
    ["euclidean", ORIGIN, [16, 0, 0], 16, "refused"],
  ])("%s: %j to %j is %d, and with an allowance of 4 logs %s", (rules, position, to, distance, type) => {
    const models = [{ name: "Scout", movement: 4, position }];
    const log = playScript(
      { players: 2, models, commands: [{ type: "move-to", model: "Scout", to }] },
      rules,
    );
    expect(log.events).toMatchObject([{ type, distance: expect.closeTo(distance, 3) }]);
  });

  test("the default is the published formula", () => {
    expect(scoutGame().measure("Scout", [16, 0, 0]).distance).toBe(4);
  });

  test("(1,2,1) to (2,1,2) is up a slope to the north-east", () => {
    const line = scoutGame("published", 4, [1, 2, 1]).measure("Scout", [2, 1, 2]);
    expect(line).toMatchObject({ direction: "NE", climb: expect.closeTo(35.264, 3), used: 0, left: 4 });
  });
});

describe("the allowance", () => {
  test("a refusal is a typed error, and changes nothing", () => {
    const game = scoutGame();
    const { used } = game.moveTo("Scout", [5, 4, 3]);
    expect(() => game.moveTo("Scout", ORIGIN)).toThrow(MoveRefusedError);
    expect(() => game.moveTo("Scout", ORIGIN)).toThrow("Scout cannot move 3.925 with 0.075 left this turn");
    expect(game.measure("Scout", ORIGIN)).toMatchObject({ from: [5, 4, 3], used });
  });

  test.each([
    ["published", 2.378],
    ["euclidean", 2.828],
  ] as const)("%s: to (1,1,0) and back uses %d", (rules, used) => {
    const game = scoutGame(rules);
    game.moveTo("Scout", [1, 1, 0]);
    expect(game.moveTo("Scout", ORIGIN).used).toBeCloseTo(used, 3);
  });

  test("exactly the allowance is legal despite rounding, and a millionth more is not", () => {
    const game = scoutGame("euclidean", 0.3);
    game.moveBy("Scout", { length: 0.1, bearing: 90 });
    expect(game.moveBy("Scout", { length: 0.2, bearing: 90 }).left).toBe(0);
    expect(() => game.moveBy("Scout", { length: 0.000001, bearing: 0 })).toThrow(MoveRefusedError);
  });

  test("a rounding residue is no distance, even under the published square root", () => {
    const game = scoutGame("published", 2);
    game.moveBy("Scout", { length: 4, bearing: 90 });
    expect(game.moveTo("Scout", [4, 0, 0])).toMatchObject({ distance: 0, direction: null });
  });

  test("no turn exceeds its allowance", () => {
    const coordinate = fc.integer({ min: -3, max: 3 });
    const point = fc.tuple(coordinate, coordinate, coordinate);
    const command = fc.oneof(
      { weight: 3, arbitrary: point.map((to): Command => ({ type: "move-to", model: "Scout", to })) },
      { weight: 1, arbitrary: fc.constantFrom<Command>({ type: "next-phase" }, { type: "next-turn" }) },
    );
    const property = fc.property(
      fc.constantFrom(...RULES),
      fc.nat(9),
      fc.array(command),
      (rules, movement, commands) => {
        const models = [{ name: "Scout", movement, position: ORIGIN }];
        const byTurn = new Map<number, number>();
        for (const event of playScript({ players: 2, models, commands }, rules).events) {
          if (event.type === "move") byTurn.set(event.turn, (byTurn.get(event.turn) ?? 0) + event.distance);
        }
        expect(Math.max(0, ...byTurn.values())).toBeLessThan(movement + 1e-6);
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

describe("a course", () => {
  test.each([
    [0, 0, [0, -2, 0], "N"],
    [90, 0, [2, 0, 0], "E"],
    [180, 0, [0, 2, 0], "S"],
    [-90, 0, [-2, 0, 0], "W"],
    [315, 0, [-Math.SQRT2, -Math.SQRT2, 0], "NW"],
    [90, 30, [Math.sqrt(3), 0, 1], "E"],
    [90, -90, [0, 0, -2], null],
  ])("2 on bearing %d and climb %d ends at %j", (bearing, climb, end, direction) => {
    const to = end.map((value) => expect.closeTo(value, 9));
    expect(scoutGame().moveBy("Scout", { length: 2, bearing, climb })).toMatchObject({ to, direction });
  });

  test.each([
    ["published", Math.SQRT2],
    ["euclidean", 2],
  ] as const)("of length 2 is charged by the %s rules as %d", (rules, distance) => {
    expect(scoutGame(rules).moveBy("Scout", { length: 2, bearing: 90 }).distance).toBeCloseTo(distance, 9);
  });

  test("halfway between two compass points reads as the clockwise one", () => {
    const directions = [0, 1, 2, 3, 4, 5, 6, 7].map(
      (index) => scoutGame().moveBy("Scout", { length: 1, bearing: 22.5 + 45 * index }).direction,
    );
    expect(directions).toEqual(["NE", "E", "SE", "S", "SW", "W", "NW", "N"]);
  });
});

describe("phases", () => {
  test("they run in order, and the last player wraps to player 1", () => {
    const game = scoutGame();
    const stages = Array.from({ length: 8 }, () => Object.values(game.nextPhase()).join(" "));
    expect(stages).toEqual([
      ...["1 1 Shooting", "1 1 Close Combat", "1 1 Recovery", "2 2 Movement"],
      ...["2 2 Shooting", "2 2 Close Combat", "2 2 Recovery", "3 1 Movement"],
    ]);
  });

  test("every model's distance returns to 0 after Recovery, and not before", () => {
    const names = ["Scout", "Heavy"];
    const game = new Skirmish({ models: names.map((name) => ({ name, movement: 4, position: ORIGIN })) });
    for (const name of names) game.moveTo(name, [0, 0, 1]);
    const used = Array.from({ length: 4 }, () => {
      game.nextPhase();
      return names.map((name) => game.measure(name, ORIGIN).used).join(" ");
    });
    expect(used).toEqual(["1 1", "1 1", "1 1", "0 0"]);
  });

  test("the next turn skips the remaining phases", () => {
    const game = scoutGame();
    game.nextPhase();
    expect(game.nextTurn()).toEqual({ turn: 2, player: 2, phase: "Movement" });
  });
});

describe("arguments", () => {
  test.each<[string, () => unknown]>([
    ["rules must be", () => scoutGame("toString" as never)],
    ["movement must be from 0", () => scoutGame("published", -1)],
    ["x must be from", () => scoutGame().moveTo("Scout", [NaN, 0, 0])],
    ["z must be a number", () => scoutGame().moveTo("Scout", [0, 0, "1" as never])],
    ["a point must be", () => scoutGame().moveTo("Scout", [1, 1] as never)],
    ["no model named", () => scoutGame().moveTo("Heavy", ORIGIN)],
    ["a course must be", () => scoutGame().moveBy("Scout", undefined as never)],
    ["models must be", () => new Skirmish({} as never)],
    ["type must be", () => playScript({ players: 1, models: [], commands: [{ type: "fly" } as never] })],
  ])("%s", (reason, call) => {
    expect(call).toThrow(InputError);
    expect(call).toThrow(reason);
  });

  test("changing an array that went in or came out moves no model", () => {
    const to: [number, number, number] = [1, 0, 0];
    const game = scoutGame();
    const move = game.moveTo("Scout", to);
    to.fill(9);
    (move.to as unknown as number[]).fill(9);
    expect(game.positionOf("Scout")).toEqual([1, 0, 0]);
  });
});
