import type { Kata } from "../common/kata";
import { drawLog } from "./draw";
import { logLines, printLogJson } from "./print";
import { readScript } from "./read";
import type { MovementRules } from "./rules";
import { startScript } from "./script";

const EXAMPLE = `
players 2
model Scout movement 4 at 0 0 0
model Heavy movement 3 at 5 6 3
move Scout to 1 1 0
move Scout by 2 bearing 90 climb 0
distance Scout Heavy
move Scout to 5 4 3
next
next turn
move Scout to 5 4 3
`;

export const kata: Kata<MovementRules> = {
  summary: "Log the moves of models in a tabletop skirmish game",
  ruleSets: ["published", "euclidean"],
  flags: [],
  readsFile: true,
  run({ source = EXAMPLE, rules, format }) {
    const log = startScript(readScript(source), rules);
    if (format === "svg") return drawLog(log);
    return format === "json" ? printLogJson(log) : logLines(log);
  },
};
