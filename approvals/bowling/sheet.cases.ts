import { cases } from "golden-assay";
import { whole } from "../../src/engines/common/pieces";
import type { RuleSet } from "../../src/engines/bowling";
import { kata } from "../../src/engines/bowling/kata";
import type { Format } from "../../src/engines/common/kata";

interface Run {
  source?: string;
  rules?: RuleSet;
  format?: Format;
  frames?: boolean;
}

export default cases({
  run: ({ source, rules = "standard", format = "text", frames }: Run) =>
    whole(kata.run({ source, rules, format, numbers: {}, switches: new Set(frames ? ["frames"] : []) })),
  examples: {
    mixed: {},
    gutter: { source: "-- ".repeat(10) },
    spares: { source: `${"5/ ".repeat(10)}5` },
    perfect: { source: "X".repeat(12) },
    "in-progress": { source: "New:\nSpare: 7/ 5\nSpare, open: 7/ 53\nStrike: X 6\nStrike, open: X 62" },
    workshop: {
      source: ["34", "342", "34/"].map((tenth) => "9- ".repeat(9) + tenth).join("\n"),
      rules: "workshop",
    },
    "wide-names": { source: "Zoë: X\n山田太郎: 7/\n👩🏽‍🚀 Mae: F9" },
    frames: { source: "Ann: X 7/ 9- X X F8 8/ 72 X X8\nBo: 4,5,6", frames: true },
    "frames-new-game": { source: "Ann:", frames: true },
    "frames-as-json": { frames: true, format: "json" },
    json: { format: "json" },
  },
  inputs: (fc) =>
    fc.record({
      source: fc
        .array(fc.constantFrom("X", "7/", "-/", "9-", "F8", "--"), { maxLength: 9 })
        .map((marks) => `Ann: ${marks.join(" ")}`),
      frames: fc.boolean(),
    }),
});
