import { cases } from "golden-assay";
import type { Format } from "../../src/engines/common/kata";
import type { RuleSet } from "../../src/engines/gilded-rose";
import { kata } from "../../src/engines/gilded-rose/kata";

export default cases({
  run: ({ rules, days, format = "text" }: { rules: RuleSet; days?: number; format?: Format }) =>
    kata.run({ rules, format, numbers: { days }, switches: new Set() }),
  examples: {
    published: { rules: "published" },
    classic: { rules: "classic" },
    conjured: { rules: "conjured" },
    json: { rules: "published", days: 2, format: "json" },
  },
  inputs: (fc) =>
    fc.record({ rules: fc.constantFrom(...kata.ruleSets), days: fc.integer({ min: 1, max: 20 }) }),
});
