import fc from "fast-check";
import { InputError, playScript, printLog, readScript } from "./index";

const MODELS = 'model Scout movement 4 at 0 0 0\nmodel "Big Gun" movement 3 at 5 4 3\n';

function commandOn(line: string): unknown {
  return readScript(MODELS + line).commands[0];
}

test("a script has its players, models and commands", () => {
  expect(
    readScript("players 3\r\n\r\n# set up\r\nMODEL Zoë, Movement 4.5, AT (1, 2, 3)\r\nnext\r\nNext Turn"),
  ).toEqual({
    players: 3,
    models: [{ name: "Zoë", movement: 4.5, position: [1, 2, 3] }],
    commands: [{ type: "next-phase" }, { type: "next-turn" }],
  });
});

test.each([
  "move Scout to 1 -2 0.5",
  "  MOVE\tscout\tTO\t1\t-2\t.5  ",
  "move\u00a0Scout to +1 \u22122 5e-1",
  "move Scout to 1,-2,0.5",
  "move Scout to (1, \u20132, 0.5)# to the wall",
  "move “Scout” to 1. -2 0.50 # it's \"quoted",
])("%j is the same move", (line) => {
  expect(commandOn(line)).toEqual({ type: "move-to", model: "Scout", to: [1, -2, 0.5] });
});

test.each([
  ["move Scout by 2 bearing 90 climb 10", { course: { length: 2, bearing: 90, climb: 10 } }],
  ["move Scout by 2, bearing 90°", { course: { length: 2, bearing: 90, climb: 0 } }],
  ["distance Scout 'big gun'", { target: "Big Gun" }],
  ["distance Scout to 5 4 3", { target: [5, 4, 3] }],
  ["model 7 movement 1 at 0 0 0\ndistance Scout 7 # a name", { target: "7" }],
  ["model to movement 1 at 0 0 0\ndistance Scout to", { target: "to" }],
  ["model 'O'Brien #2' movement 1 at 0 0 0\ndistance Scout \"O'Brien #2\"", { target: "O'Brien #2" }],
  ["model Zoe\u0308 movement 1 at 0 0 0\ndistance Scout ZOË", { target: "Zoë" }],
])("%j is read", (line, command) => {
  expect(commandOn(line)).toMatchObject(command);
});

test.each([
  ["jump Scout", 'but found "jump"'],
  ["move Heavy to 1 1 0", 'no model named "Heavy"'],
  ["move Big Gun to 1 1 0", "needs quotes"],
  ['move "Big Gun to 1 1 0', "never closed"],
  ["move Scout to 1 1", "a number for z, but the line ends"],
  ["move Scout to 1 1 0 0", "the end of the line"],
  ["move Scout to 1,5 2", "write 1.5 for 1,5"],
  ["move Scout to 1 2,5", "write 1.5 for 1,5"],
  ["move Scout to 1 2 0,5", "write 1.5 for 1,5"],
  ["move Scout by 1,5 bearing 0", "write 1.5 for 1,5"],
  ["move Scout to 0x10 0 0", "a number for x"],
  ["move Scout to 1e999 0 0", "x must be from"],
  ["move Scout by -1 bearing 0", "length must be from 0"],
  ["move Scout by 1 bearing 0 climb 91", "climb must be from -90 to 90"],
  ["model SCOUT movement 1 at 0 0 0", 'already a model named "Scout"'],
  ["model \u001b[2J movement 1 at 0 0 0", '"<U+001B>[2J" has a control character'],
  ["model a\u202eb movement 1 at 0 0 0", "control character"],
  ["players 0", "players must be from 1"],
  ["players 1.5", "whole number"],
  ["next week", 'found "week"'],
])("%j is refused with its line", (line, reason) => {
  expect(() => commandOn(line)).toThrow(expect.objectContaining({ name: "InputError", line: 3 }));
  expect(() => commandOn(line)).toThrow(reason);
});

test("any text gives a log or a located, printable error", () => {
  const vocabulary =
    "players model move distance next turn to by at movement bearing climb Scout 1 -2 1e9 , ( ) \" ' #";
  const word = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...vocabulary.split(" ")) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 3 }) },
  );
  const valid = fc.constantFrom(
    "move Scout to 1 2 3",
    "move Scout by 1 bearing 2 climb 3",
    "distance Scout 1 2 3",
    "next",
  );
  const damaged = fc
    .tuple(valid, fc.nat(8), fc.nat(2), fc.array(word, { maxLength: 3 }))
    .map(([line, at, cut, added]) =>
      line
        .split(" ")
        .toSpliced(at, cut, ...added)
        .join(" "),
    );
  const property = fc.property(fc.array(fc.oneof(valid, damaged), { maxLength: 3 }), (lines) => {
    let text: string;
    try {
      text = printLog(playScript(readScript(MODELS + lines.join("\n"))));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect((error as InputError).line).toBeGreaterThan(2);
      text = (error as InputError).message;
    }
    expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}|NaN|-0\.000\b/u);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
