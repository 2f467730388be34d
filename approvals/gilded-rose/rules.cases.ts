import { cases } from "golden-assay";
import { type Item, nextDay } from "../../src/engines/gilded-rose";

const RULE_SETS = ["published", "classic", "conjured"] as const;
const PASS = "Backstage passes to a TAFKAL80ETC concert";
const SULFURAS = "Sulfuras, Hand of Ragnaros";
const KINDS = ["Vest", "Aged Brie", PASS, "Conjured Cake", SULFURAS];
const NEAR_MISSES = ["Conjured Aged Brie", "Cake, Conjured", "aged brie", "Backstage passes", "Sulfuras"];

export default cases({
  // The next day's sellIn and quality under each rule set.
  run: (item: Item) =>
    RULE_SETS.flatMap((rules) =>
      nextDay([item], rules).map(({ sellIn, quality }) => `${rules} ${sellIn}, ${quality}`),
    ).join(" | "),
  combinations: {
    expiry: { name: KINDS, sellIn: [2, 1, 0, -1], quality: [20] },
    demand: { name: [PASS], sellIn: [12, 11, 10, 7, 6, 5], quality: [20] },
    bounds: { name: KINDS, sellIn: [3, 0], quality: [-5, 0, 1, 49, 50, 60] },
    names: { name: NEAR_MISSES, sellIn: [3], quality: [20] },
  },
  inputs: (fc) =>
    fc.record({
      name: fc.constantFrom(...KINDS, ...NEAR_MISSES),
      sellIn: fc.integer({ min: -3, max: 15 }),
      quality: fc.integer({ min: -5, max: 60 }),
    }),
});
