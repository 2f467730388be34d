import fc from "fast-check";
import { age, AGED_BRIE, BACKSTAGE_PASS, RULE_SETS, SULFURAS } from "./rules";

describe("a day's change in quality", () => {
  test.each([
    // name, sellIn before, published, classic, conjured
    ["Vest", 1, -1, -1, -1],
    ["Vest", 0, -20, -2, -2],
    ["Vest", -3, -20, -2, -2],
    [AGED_BRIE, 1, +1, +1, +1],
    [AGED_BRIE, 0, +1, +2, +2],
    [BACKSTAGE_PASS, 12, +1, +1, +1],
    [BACKSTAGE_PASS, 11, +2, +1, +1],
    [BACKSTAGE_PASS, 10, +2, +2, +2],
    [BACKSTAGE_PASS, 7, +2, +2, +2],
    [BACKSTAGE_PASS, 6, +3, +2, +2],
    [BACKSTAGE_PASS, 5, +3, +3, +3],
    [BACKSTAGE_PASS, 1, +3, +3, +3],
    [BACKSTAGE_PASS, 0, -20, -20, -20],
    ["Conjured Mana Cake", 1, -2, -1, -2],
    ["Conjured Mana Cake", 0, -20, -2, -4],
    ["Conjured Aged Brie", 1, -2, -1, -2],
    ["Cake, Conjured", 1, -1, -1, -1],
    ["Backstage passes to another concert", 1, -1, -1, -1],
  ])("%s with sellIn %i: %i published, %i classic, %i conjured", (name, sellIn, ...changes) => {
    expect(RULE_SETS.map((rules) => age({ name, sellIn, quality: 20 }, rules))).toEqual(
      changes.map((change) => ({ name, sellIn: sellIn - 1, quality: 20 + change })),
    );
  });
});

describe.each(RULE_SETS)("under %s rules", (rules) => {
  test.each([5, 0, -1])("Sulfuras with sellIn %i never changes", (sellIn) => {
    const sulfuras = { name: SULFURAS, sellIn, quality: 80 };
    expect(age(sulfuras, rules)).toEqual(sulfuras);
  });

  test.each([
    ["Vest", 0, 0],
    ["Conjured Cake", 1, 0],
    [AGED_BRIE, 50, 50],
    [BACKSTAGE_PASS, 49, 50],
    ["Vest", 60, 59],
    [AGED_BRIE, 60, 60],
    ["Vest", -5, -5],
    [AGED_BRIE, -5, -4],
  ])("%s of quality %i stops at a bound, or is not pulled back to it: %i", (name, quality, expected) => {
    expect(age({ name, sellIn: 3, quality }, rules).quality).toBe(expected);
  });

  test.each([80, -5])("an expired pass of quality %i is worth 0", (quality) => {
    expect(age({ name: BACKSTAGE_PASS, sellIn: 0, quality }, rules).quality).toBe(0);
  });

  test("a quality from 0 to 50 stays so", () => {
    const items = fc.record({
      name: fc.constantFrom("Vest", AGED_BRIE, BACKSTAGE_PASS, SULFURAS, "Conjured Cake"),
      sellIn: fc.integer({ min: -3, max: 13 }),
      quality: fc.nat(50),
    });
    fc.assert(
      fc.property(items, (item) => {
        const { quality } = age(item, rules);
        return quality >= 0 && quality <= 50;
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
