import { cases } from "golden-assay";
import { fee } from "../src/fee";

export default cases({
  run: ({ kg, zone }: { kg: number; zone: string }) => fee(kg, zone),
  examples: { light: { kg: 1, zone: "home" }, negative: { kg: -1, zone: "home" } },
  combinations: { grid: { kg: [2, 30], zone: ["home", "abroad"] } },
  inputs: (fc) => fc.record({ kg: fc.integer({ min: -2, max: 40 }), zone: fc.constantFrom("home", "abroad") }),
});
