import fc from "fast-check";
import { InputError } from "../common/input-error";
import { readGames } from "./read";

test.each([
  "10,7,3,9,0",
  "10 7 3 9 0",
  "10;;7;3;9;0;;",
  '"10","7","3","9","0"',
  "10.0\t7.0\t3.0\t9.0\t0.0",
  "[10, 7, 3, 9, 0]",
  "X 7/ 9-",
  "x7/9-",
  "| X | 7 / | 9 - |",
  "X\u00A073 90",
  "Ｘ ⑦/ 9\u2212",
  "X 7/ 9g # note: lucky",
  "\uFEFFsep=;\r\n;;;\r\n# league\r\nX;7/;9-\r\n",
])("%j is a strike, a spare and a nine", (text) => {
  expect(readGames(text)).toEqual([{ player: "Player 1", rolls: [10, 7, 3, 9, 0] }]);
});

test.each([
  ["45 ".repeat(10), Array(10).fill([4, 5]).flat()],
  ["45".repeat(10), Array(10).fill([4, 5]).flat()],
  [`${"45 ".repeat(9)}10`, [...Array(9).fill([4, 5]).flat(), 1, 0]],
  ["55 ".repeat(9) + "555", Array(21).fill(5)],
  ["10 ".repeat(10), Array(10).fill(10)],
  ["1 ".repeat(10), Array(10).fill(1)],
  ["-5 36 2", [0, 5, 3, 6, 2]],
])("the digits %j are the rolls %j", (text, rolls) => {
  expect(readGames(text)[0]?.rolls).toEqual(rolls);
});

test("a foul scores 0 and is remembered", () => {
  expect(readGames("X F8 3f")).toEqual([{ player: "Player 1", rolls: [10, 0, 8, 3, 0], fouls: [1, 4] }]);
});

test.each([
  ["Zoë  Ng : X", "Zoë Ng"],
  ["山田：X", "山田"],
  ["Lane #3: X # note: good", "Lane #3"],
  ["7:30 Ann: X", "7:30 Ann"],
  ['"Ng, Ann": X', "Ng, Ann"],
  ['"Ann: 10"', "Ann"],
  ['Ann "Ace": X', 'Ann "Ace"'],
])("%j is played by %j", (text, player) => {
  expect(readGames(text)).toEqual([{ player, rolls: [10] }]);
});

test("a name alone is a new game", () => {
  expect(readGames("Ann:")).toEqual([{ player: "Ann", rolls: [] }]);
});

test.each([
  ["# nothing", "line 1: there are no games"],
  ["X\n\nAnn: 10,7,4", "line 3: game 2 (Ann), frame 2, roll 2: 4 is more than the 3 standing"],
  ["5,-1", "line 1: game 1, frame 1, roll 2: -1 is negative"],
  ["10 -1", "frame 2, roll 1: -1 is negative"],
  ["5 2.5", "frame 1, roll 2: 2.5 is not a whole number of pins"],
  ["X 2.5", "frame 2, roll 1: a mark cannot have a decimal point"],
  ["45 36", "frame 1, roll 1: 45 is more than the pins standing; if it means two balls, write 4,5"],
  ["X".repeat(13), "frame 10, roll 4: the game is already over"],
  ["-X", "frame 1, roll 2: X needs a fresh rack"],
  ["X /", "frame 2, roll 1: / needs a ball before it"],
  ["X 10 7/", "frame 2, roll 1: 10 among marks is ambiguous"],
  ["7/ 3 45", "frame 2, roll 2: a ball seems to be missing"],
  ["Ann X X", 'frame 1, roll 1: "A" is not a mark'],
  ["A\u001B[2Jnn: X", "line 1: control character U+001B"],
])("%j is refused with %j", (text, message) => {
  expect(() => readGames(text)).toThrow(message);
});

test("any text gives games or an error with a line", () => {
  const pieces = [...'X/-F0159 ,;|:#."\t\n\u0000é', "10", "Ann:"];
  const texts = fc.oneof(fc.string({ unit: fc.constantFrom(...pieces) }), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(texts, (text) => {
      try {
        return readGames(text).every(({ rolls }) => rolls.every((pins) => pins >= 0 && pins <= 10));
      } catch (error) {
        return error instanceof InputError && error.line !== undefined;
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
