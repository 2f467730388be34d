import { cases } from "golden-assay";
import { whole } from "../../src/engines/common/pieces";
import type { Format } from "../../src/engines/common/kata";
import type { MovementRules } from "../../src/engines/movement";
import { kata } from "../../src/engines/movement/kata";

export default cases({
  run: (request: { rules: MovementRules; format: Format; source?: string }) =>
    whole(kata.run({ ...request, numbers: {}, switches: new Set() })),
  examples: {
    example: { rules: "published", format: "text" },
    json: { rules: "euclidean", format: "json" },
    "no-events": { rules: "published", format: "text", source: "players 2" },
  },
});
