import { cases } from "golden-assay";
import { printTrace, simulateSaucer, type SaucerSettings } from "../../src/engines/saucer";

export default cases({
  run: (settings: Partial<SaucerSettings>) => printTrace(simulateSaucer(settings)),
  examples: {
    defaults: {},
    published: { rules: "published", seconds: 40, step: 0.5 },
    "missile-cap": { seed: 25, seconds: 18, step: 0.1 },
    "ship-hit-and-back": { seed: 68, seconds: 30, step: 0.25 },
  },
  combinations: {
    timer: { rules: ["published", "story"], step: [7, 7.1, 3.5], seconds: [7, 29] },
    seeds: { seed: [0, 2, 4294967295], step: [0.5], seconds: [15] },
  },
  inputs: (fc) =>
    fc.record({
      rules: fc.constantFrom("story", "published"),
      seed: fc.nat(1000),
      seconds: fc.integer({ min: 0, max: 40 }),
      step: fc.constantFrom(0.25, 0.5, 0.55, 1, 3.5, 7, 7.1),
    }),
});
