import { cases } from "golden-assay";
import type { RuleSet } from "../../src/engines/gilded-rose";
import { whole } from "../../src/engines/common/pieces";
import { kata } from "../../src/engines/gilded-rose/kata";

export default cases({
  extension: "svg",
  run: ({ source, rules = "published", days }: { source?: string; rules?: RuleSet; days?: number }) =>
    whole(kata.run({ source, rules, format: "svg", numbers: { days }, switches: new Set() })),
  examples: {
    example: {},
    "one-day": { source: "Ale,3,20\nAle,9,20", days: 1 },
    "out-of-range": { source: "Relic,40,900\nAged Brie,5,-120", rules: "classic", days: 200 },
    names: {
      source: `<b>Fish & Chips</b>,5,30\n${"上等な酒".repeat(9)},2,12\n${"Very ".repeat(12)}Old Ale,9,45`,
      days: 4,
    },
  },
  inputs: (fc) =>
    fc.record({
      source: fc.integer({ min: -20, max: 90 }).map((quality) => `Ale,3,${quality}`),
      rules: fc.constantFrom(...kata.ruleSets),
      days: fc.integer({ min: 1, max: 12 }),
    }),
});
