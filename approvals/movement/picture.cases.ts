import { cases } from "golden-assay";
import type { MovementRules } from "../../src/engines/movement";
import { whole } from "../../src/engines/common/pieces";
import { kata } from "../../src/engines/movement/kata";

export default cases({
  extension: "svg",
  run: ({ source, rules = "published" }: { source?: string; rules?: MovementRules }) =>
    whole(kata.run({ source, rules, format: "svg", numbers: {}, switches: new Set() })),
  examples: {
    example: {},
    "no-models": { source: "players 2" },
    "straight-up": { source: "model <Bat&Owl> movement 4 at 2 2 0\nmove <bat&owl> to 2 2 3" },
    "far-apart": {
      rules: "euclidean",
      source: [
        "model Rocket movement 1000000 at -1000000 -1000000 0",
        `model ${"偵察兵".repeat(6)} movement 1 at 1000000 0 0`,
        "move Rocket by 900000 bearing 120",
        "move Rocket to 0 1000000 0",
      ].join("\n"),
    },
  },
  inputs: (fc) =>
    fc.record({
      rules: fc.constantFrom(...kata.ruleSets),
      source: fc
        .array(fc.tuple(fc.integer({ min: -5, max: 5 }), fc.integer({ min: -5, max: 5 })), { maxLength: 3 })
        .map((stops) =>
          ["model A movement 6 at 0 0 0", ...stops.map(([x, y]) => `move A to ${x} ${y} 0`)].join("\n"),
        ),
    }),
});
