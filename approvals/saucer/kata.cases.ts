import { cases } from "golden-assay";
import { whole } from "../../src/engines/common/pieces";
import type { Format } from "../../src/engines/common/kata";
import type { SaucerRules } from "../../src/engines/saucer";
import { kata } from "../../src/engines/saucer/kata";

interface Request {
  rules: SaucerRules;
  format: Format;
  numbers: Record<string, number>;
}

export default cases({
  run: (request: Request) => whole(kata.run({ ...request, switches: new Set() })),
  examples: {
    json: { rules: "story", format: "json", numbers: { seed: 5, seconds: 16, step: 0.25 } },
    "json-published": { rules: "published", format: "json", numbers: { seconds: 15, step: 7.1 } },
    "json-empty": { rules: "story", format: "json", numbers: { seconds: 7 } },
    text: { rules: "published", format: "text", numbers: { seconds: 9 } },
  },
  inputs: (fc) =>
    fc.record({
      rules: fc.constantFrom("story", "published"),
      format: fc.constantFrom("text", "json"),
      numbers: fc.record({ seed: fc.nat(9), seconds: fc.nat(20), step: fc.constantFrom(0.5, 1) }),
    }),
});
