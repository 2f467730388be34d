import { cases } from "golden-assay";
import type { RuleSet } from "../../src/engines/bowling";
import { whole } from "../../src/engines/common/pieces";
import { kata } from "../../src/engines/bowling/kata";

export default cases({
  extension: "svg",
  run: ({ source, rules = "standard" }: { source?: string; rules?: RuleSet }) =>
    whole(kata.run({ source, rules, format: "svg", numbers: {}, switches: new Set() })),
  examples: {
    example: {},
    workshop: { source: `Ann: ${"9- ".repeat(9)}34/`, rules: "workshop" },
    names: { source: `<Tom & "Jo">:\n${"山田太郎".repeat(4)}: 7/\nWolfeschlegelsteinhausenbergerdorff: F9` },
  },
  inputs: (fc) =>
    fc.record({
      source: fc
        .array(fc.constantFrom("X", "7/", "9-", "F8"), { maxLength: 9 })
        .map((marks) => `Ann: ${marks.join(" ")}`),
    }),
});
