import fc from "fast-check";
import { readGames, scoreGame } from ".";
import { marksOf } from "./marks";
import { bowl, nextBall, type Rolls, RULE_SETS, type RuleSet, score } from "./rules";

const times = (count: number, pins: number): number[] => Array<number>(count).fill(pins);
const NINE_EMPTY_FRAMES = times(18, 0);

describe.each(RULE_SETS)("under %s rules", (rules) => {
  test.each([
    ["a new game", [], 0, []],
    ["one ball", [4], 4, [null]],
    ["an open frame", [4, 5], 9, [9]],
    ["a spare", [7, 3], 10, [null]],
    ["a spare then 5", [7, 3, 5], 20, [15, null]],
    ["a spare then 5 and 3", [7, 3, 5, 3], 23, [15, 23]],
    ["a miss then ten, which is a spare", [0, 10, 5, 3], 23, [15, 23]],
    ["a strike then 6", [10, 6], 22, [null, null]],
    ["a strike then 6 and 2", [10, 6, 2], 26, [18, 26]],
    ["three strikes", [10, 10, 10], 60, [30, null, null]],
  ])("%s: %j is %i so far", (_, rolls, total, totals) => {
    const game = scoreGame(rolls, rules);
    expect(game).toMatchObject({ total, complete: false });
    expect(game.frames.map((frame) => frame.total)).toEqual(totals);
  });

  test("a perfect game is 300, and all spares of five are 150", () => {
    expect(scoreGame(times(12, 10), rules)).toMatchObject({ total: 300, complete: true });
    expect(scoreGame(times(21, 5), rules)).toMatchObject({ total: 150, complete: true });
  });

  test.each([
    [[10, 10, 10], 30],
    [[10, 10, 4], 24],
    [[10, 4, 6], 20],
    [[10, 0, 10], 20],
    [[4, 6, 10], 20],
  ])("a strike or spare in the tenth resets the pins: %j is %i", (tenth, total) => {
    expect(scoreGame([...NINE_EMPTY_FRAMES, ...tenth], rules)).toMatchObject({ total, complete: true });
  });

  test.each([
    [[-1], "frame 1, roll 1: -1 is negative"],
    [[10, 1, 2.5], "frame 2, roll 2: 2.5 is not a whole number of pins"],
    [[NaN], "frame 1, roll 1: NaN is not a whole number of pins"],
    [[11], "frame 1, roll 1: 11 is more than the 10 standing"],
    [[7, 4], "frame 1, roll 2: 4 is more than the 3 standing"],
    [[...NINE_EMPTY_FRAMES, 10, 4, 7], "frame 10, roll 3: 7 is more than the 6 standing"],
    [times(13, 10), "frame 10, roll 4: the game is already over"],
  ])("%j is refused with %j", (rolls, message) => {
    expect(() => scoreGame(rolls, rules)).toThrow(message);
  });

  const finishedGames = fc
    .array(fc.nat(13), { minLength: 21, maxLength: 21 })
    .map((attempts) => play(attempts, rules));

  test("a score starts at 0, never falls, and ends at the last frame's total, at most 300", () => {
    fc.assert(
      fc.property(finishedGames, (frames) => {
        const rolls = frames.flat();
        const totals = rolls.map((_, count) => scoreGame(rolls.slice(0, count), rules).total);
        const final = scoreGame(rolls, rules);
        const steps = [...totals, final.total, 300];
        expect(steps).toEqual(steps.toSorted((a, b) => a - b));
        expect([totals[0], final.frames[9]?.total]).toEqual([0, final.total]);
      }),
      { seed: 1 },
    );
  });

  test("a game's marks read back as its rolls", () => {
    fc.assert(
      fc.property(finishedGames, fc.constantFrom(" ", "|", " | ", ""), (frames, separator) => {
        const marks = frames.map((rolls) => marksOf(rolls).join("")).join(separator);
        expect(readGames(marks, rules)[0]?.rolls).toEqual(frames.flat());
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("after an open pair in the tenth", () => {
  const open = [...NINE_EMPTY_FRAMES, 3, 4];

  test("a standard game is over", () => {
    expect(scoreGame(open)).toMatchObject({ total: 7, complete: true });
    expect(() => scoreGame([...open, 0])).toThrow("frame 10, roll 3: the game is already over");
  });

  test("a workshop game has a third ball, at the pins left standing", () => {
    expect(scoreGame(open, "workshop")).toMatchObject({ total: 7, complete: false });
    expect(scoreGame([...open, 3], "workshop")).toMatchObject({ total: 10, complete: true });
    expect(() => scoreGame([...open, 4], "workshop")).toThrow("4 is more than the 3 standing");
  });
});

function play(attempts: readonly number[], rules: RuleSet): Rolls[] {
  let frames: Rolls[] = [];
  for (const attempt of attempts) {
    if (score(frames, rules).complete) break;
    frames = bowl(frames, Math.min(attempt, nextBall(frames, rules).standing), rules);
  }
  return frames;
}
