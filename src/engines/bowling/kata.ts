import { InputError } from "../common/input-error";
import type { Kata } from "../common/kata";
import { drawSheet } from "./draw";
import { printFrames } from "./print-frames";
import { printJson } from "./print-json";
import { sheetRows } from "./print-sheet";
import { readGames } from "./read";
import { RULE_SETS, type RuleSet } from "./rules";

/** Each game is legal under both rule sets. */
const EXAMPLE_GAMES = `
Ada: X 7/ 9- X -8 8/ F6 X X X81
Grace: 14 45 6/ 5/ X -1 7/ 6/ X 2/6
Linus: 9/ X 72 X 6
`;

export const kata: Kata<RuleSet> = {
  summary: "Score games of ten-pin bowling",
  ruleSets: RULE_SETS,
  flags: [{ name: "frames", help: "print the sheet after each frame, with the sum behind each total" }],
  readsFile: true,
  run({ source = EXAMPLE_GAMES, rules, format, switches }) {
    const byFrame = switches.has("frames");
    if (byFrame && format !== "text")
      throw new InputError("--frames prints text; leave out --frames or --format");

    const games = readGames(source, rules);
    if (format === "svg") return drawSheet(games, rules);
    if (format === "json") return printJson(games, rules);
    return byFrame ? printFrames(games, rules) : sheetRows(games, rules);
  },
};
