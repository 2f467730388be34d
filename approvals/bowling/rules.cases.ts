import { cases } from "golden-assay";
import { type RuleSet, scoreGame } from "../../src/engines/bowling";

const RULE_SETS: RuleSet[] = ["standard", "workshop"];

interface Play {
  /** The frame in which `rolls` start; every ball before it is a miss. */
  from: number;
  rolls: number[];
  rules: RuleSet;
}

function describePlay({ from, rolls, rules }: Play): string {
  const misses = Array<number>(2 * (from - 1)).fill(0);
  const { total, complete, frames } = scoreGame([...misses, ...rolls], rules);
  const boxes = frames
    .slice(from - 1)
    .map(
      (frame) =>
        `[${frame.rolls.join(" ")}]${frame.bonus.map((pins) => `+${pins}`).join("")} ${frame.total ?? "?"}`,
    );
  return [...boxes, `${total} ${complete ? "final" : "so far"}`].join(" | ");
}

const from = (frame: number, games: string[], rules = RULE_SETS) => ({
  from: [frame],
  rolls: games.map((game) => JSON.parse(`[${game}]`) as number[]),
  rules,
});

export default cases({
  run: describePlay,
  combinations: {
    opening: from(
      1,
      [
        "",
        "0",
        "9",
        "10",
        "4,5",
        "7,3",
        "7,3,5",
        "7,3,5,3",
        "0,10,5,3",
        "10,6",
        "10,6,2",
        "10,0,10,1",
        "10,10,10,1",
      ],
      ["standard"],
    ),
    illegal: from(1, ["-1", "0.5", "11", "7,4", "10,1,10"], ["standard"]),
    ninth: from(9, ["3,4,1", "7,3,10", "10,3,4", "10,10", "10,10,10,10"]),
    "tenth-open": from(10, ["3", "0,0", "0,0,10", "4,5", "3,4,2", "3,4,3", "3,4,4", "3,4,0,0"]),
    "tenth-spare": from(10, ["7,3", "7,3,5", "7,3,10", "0,10,10", "7,3,11", "7,3,5,0"]),
    "tenth-strike": from(10, [
      "10",
      "10,0",
      "10,10",
      "10,4,5",
      "10,4,6",
      "10,4,7",
      "10,0,10",
      "10,10,4",
      "10,10,10",
      "10,10,10,0",
    ]),
  },
  inputs: (fc) =>
    fc.record({
      from: fc.constantFrom(1, 7),
      rolls: fc
        .array(fc.constantFrom([10], [7, 3], [0, 10], [9, 0], [0, 0], [4, 5]), { maxLength: 4 })
        .map((frames) => frames.flat()),
      rules: fc.constantFrom(...RULE_SETS),
    }),
});
