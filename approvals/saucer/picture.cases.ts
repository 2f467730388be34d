import { cases } from "golden-assay";
import type { SaucerSettings } from "../../src/engines/saucer/settings";
import { whole } from "../../src/engines/common/pieces";
import { kata } from "../../src/engines/saucer/kata";

export default cases({
  extension: "svg",
  run: ({ rules = "story", ...numbers }: Partial<SaucerSettings>) =>
    whole(kata.run({ rules, format: "svg", numbers, switches: new Set() })),
  examples: {
    example: {},
    "no-events": { seconds: 7 },
    "cut-short": { seed: 5, seconds: 12.25, step: 0.25 },
    "many-laps": { rules: "published", seconds: 4000, step: 1000 },
  },
  inputs: (fc) =>
    fc.record({ seed: fc.nat(99), seconds: fc.integer({ min: 7, max: 12 }), step: fc.constantFrom(1, 2) }),
});
