import { whole } from "../common/pieces";
import type { KataRequest } from "../common/kata";
import { kata } from "./kata";
import type { RuleSet } from "./rules";

const switches = new Set(["frames"]);

function run(request: Partial<KataRequest<RuleSet>>): string {
  return whole(kata.run({ rules: "standard", format: "text", numbers: {}, switches: new Set(), ...request }));
}

test("in JSON, a frame that is not settled has a null total", () => {
  const frames = [
    { rolls: [7, 3], total: 15 },
    { rolls: [5], total: null },
  ];
  expect(JSON.parse(run({ source: "Ann: 7/ 5", format: "json" }))).toEqual({
    games: [{ player: "Ann", total: 20, complete: false, frames }],
  });
});

test("--frames gives the sum behind each total once it is settled", () => {
  const lines = run({ source: "Ann: X 62 4", switches }).split("\n");
  expect(lines.filter((line) => line.startsWith("A"))).toEqual([
    "After frame 1",
    "Ann, frame 1: strike 10, awaiting its bonus",
    "After frame 2",
    "Ann, frame 1: strike 10 + bonus 6 + 2 = 18, total 18",
    "Ann, frame 2: 6 + 2 = 8, total 26",
    "After frame 3",
    "Ann, frame 3: 4, awaiting a ball",
  ]);
});

test.each(["json", "svg"] as const)("--frames is refused with %s", (format) => {
  expect(() => run({ format, switches })).toThrow("--frames prints text");
});
