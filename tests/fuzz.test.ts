// Each reader gets seeded jumbles of its own words. It must give a result, or an error that says where.
import fc from "fast-check";
import { whole } from "../src/engines/common/pieces";
import { parseConfig } from "../src/suites/texttest/syntax/config";
import { inheritOptions } from "../src/suites/texttest/syntax/options";
import { settingsIn } from "../src/suites/texttest/syntax/setting";
import { OutputFilters } from "../src/suites/texttest/syntax/filters";
import { withEnvironment } from "../src/suites/texttest/syntax/words";
import { kata as bowling } from "../src/engines/bowling/kata";
import { kata as gildedRose } from "../src/engines/gilded-rose/kata";
import { kata as movement } from "../src/engines/movement/kata";

const COMMON = [
  ..." \t\n\n\r,;:#\"'\\-0159.",
  "10",
  "1e309",
  "é",
  "\0",
  "\ud800",
  "__proto__",
  "constructor",
];

const engine = (kata) => (source) =>
  ["text", "json", "svg"].map((format) =>
    whole(kata.run({ source, format, rules: kata.ruleSets[0], numbers: {}, switches: new Set() })),
  );
const config = (start) => (text) =>
  new OutputFilters(
    parseConfig(settingsIn(start + text, "f"), () => []),
    { sandbox: "/s", testPath: "t" },
  ).apply("stdout", "a 1\nb 2\n", text);

test.each([
  [
    "stock",
    engine(gildedRose),
    "Vest,5,7\n",
    ["name", "sellIn", "quality", "Aged Brie", "Ale,1,2\n", "-------- day 0 --------", "sep="],
  ],
  ["bowling", engine(bowling), "X\n", [..."X/F|G", "Ann:", "7/", "X X X "]],
  [
    "movement",
    engine(movement),
    "model A movement 4 at 0 0 0\n",
    [
      "move A to ",
      "move A by ",
      " bearing ",
      " climb ",
      "1 2 3",
      "next",
      "players ",
      "distance A ",
      "model ",
    ],
  ],
  [
    "config",
    config(""),
    "",
    [
      "[scrubbers]\n",
      "[end]\n",
      "[floating_point_tolerance]\n",
      "stdout:",
      "executable:",
      "{CLEAR LIST}",
      ..."[]*?",
    ],
  ],
  [
    "filters",
    config("[run_dependent_text]\nstdout:"),
    "",
    [
      "{WORD ",
      "{LINE ",
      "{LINES ",
      "{PREVLINES ",
      "{MATCH ",
      "{REPLACE ",
      "1}",
      "{->}",
      "{[->]}",
      "(?P<",
      "\\1",
      ..."ab()[]{}^$*+?|",
    ],
  ],
  [
    "options",
    (value) => inheritOptions([value, value].map((each) => ({ value: each, place: "f:1" }))),
    "",
    ["{CLEAR}", "{CLEAR ", "}", "-x", "a"],
  ],
  [
    "environment",
    (text) => withEnvironment({}, [settingsIn(text, "f")], {}),
    "",
    ["A:", "${A}", "$", "{CLEAR}"],
  ],
])("%s", (_, read, start, words) => {
  const piece = fc.oneof(fc.constantFrom(...words), fc.constantFrom(...COMMON));
  const endings = new Set();
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      try {
        read(start + pieces.join(""));
        endings.add("read");
      } catch (error) {
        if (
          !(error.name === "InputError" && error.line >= 1) &&
          !(error.name === "UserError" && /^f:\d+: /.test(error.message))
        )
          throw error;
        endings.add("refused");
      }
    }),
    { seed: 8, numRuns: 2000 },
  );
  expect([...endings].sort()).toEqual(["read", "refused"]);
});
