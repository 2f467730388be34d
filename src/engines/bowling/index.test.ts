import { type Game, InputError, printSheet, readGames, scoreGame } from ".";

const ann: Game = { player: "Ann", rolls: [10, 0, 8, 7, 3], fouls: [1] };

test("a sheet has each frame's marks over its total, and the score so far at the end", () => {
  expect(printSheet([ann]).split("\n").slice(3, 5)).toEqual([
    "| Ann    | X   | F 8 | 7 / |     |     |     |     |     |     |       |       |",
    "|        |  18 |  26 |     |     |     |     |     |     |     |       |    36 |",
  ]);
});

test("a sheet's columns line up after wide and accented names", () => {
  const lines = printSheet(readGames("山田太郎: X\nZoë: X")).split("\n");
  expect(lines[3]).toMatch(/^\| 山田太郎 \| X/);
  expect(lines[6]).toMatch(/^\| Zoë {6}\| X/);
});

test.each<[string, () => unknown]>([
  ["rolls must be an array of numbers", () => scoreGame("X" as never)],
  ["rolls must be an array of numbers", () => scoreGame(["5"] as never)],
  ["rolls must be an array of numbers", () => scoreGame(Array<number>(3))],
  ["rules must be one of standard, workshop", () => scoreGame([], "toString" as never)],
  ["must be given as a string", () => readGames(7 as never)],
  ["games must be an array", () => printSheet(ann as never)],
  ["game 2: player must be a string", () => printSheet([ann, null as never])],
  ["game 1: rolls must be an array", () => printSheet([{ player: "Ann" } as never])],
  ["game 1: fouls must be", () => printSheet([{ ...ann, fouls: [0] }])],
  ["control character U+000A", () => printSheet([{ ...ann, player: "A\nB" }])],
  ["game 1 (Ann), frame 1, roll 1: 11 is more", () => printSheet([{ player: "Ann", rolls: [11] }])],
  ["128 MiB", () => printSheet([{ ...ann, player: "a".repeat(50_000) }, ...Array<Game>(1000).fill(ann)])],
])("a bad argument is refused: %s", (message, call) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
});
