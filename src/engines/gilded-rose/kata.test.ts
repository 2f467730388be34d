import type { KataRequest } from "../common/kata";
import { kata } from "./kata";
import type { RuleSet } from "./rules";

function run(request: Partial<KataRequest<RuleSet>>): string {
  return kata.run({ rules: "published", format: "text", numbers: {}, switches: new Set(), ...request });
}

test("the written requirements differ from the published table on 41 of its 329 lines", () => {
  const published = run({}).trimEnd().split("\n");
  const conjured = run({ rules: "conjured" }).trimEnd().split("\n");
  expect([published.length, conjured.length]).toEqual([329, 329]);
  expect(published.filter((line, index) => line !== conjured[index])).toHaveLength(41);
});

test("day 0 of the output, pasted back, gives the same output", () => {
  expect(run({ source: run({ numbers: { days: 1 } }) })).toBe(run({}));
});

test("JSON lists the items of each day", () => {
  expect(JSON.parse(run({ source: "Aged Brie,2,0", format: "json", numbers: { days: 2 } }))).toEqual({
    days: [
      { day: 0, items: [{ name: "Aged Brie", sellIn: 2, quality: 0 }] },
      { day: 1, items: [{ name: "Aged Brie", sellIn: 1, quality: 1 }] },
    ],
  });
});
