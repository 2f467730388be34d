import { cases } from "golden-assay";
import { printTrace, simulateSaucer, type SaucerSettings } from "../../src/engines/saucer";

export default cases({
  run: ({ settings }: { settings: unknown }) => printTrace(simulateSaucer(settings as SaucerSettings)),
  combinations: {
    accepted: {
      settings: [
        { seconds: 0, step: 0.000001 },
        { rules: "published", seconds: 1e9, step: 1e9 },
      ],
    },
    refused: {
      settings: [
        null,
        { stride: 1 },
        { steps: [] },
        { steps: [1, 0] },
        { steps: [1], seconds: 5 },
        { rules: "arcade" },
        { seed: -1 },
        { seed: 1.5 },
        { seed: 4294967296 },
        { seconds: -1 },
        { seconds: "30" },
        { seconds: 1000000001 },
        { step: 0 },
        { seconds: 1000001, step: 1 },
      ],
    },
  },
  inputs: (fc) => {
    const small = fc.integer({ min: -1, max: 8 });
    return fc.record({ settings: fc.record({ seed: small, seconds: small, step: small }) });
  },
});
