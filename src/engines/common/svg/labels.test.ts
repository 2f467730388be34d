import { countedAsDrawn, shortened } from "./labels";

test.each([
  ["abcde", "abcde"],
  ["abcdef", "abcd…"],
  ["山田太郎", "山田…"],
  ["🎳🎳🎳", "🎳🎳…"],
])("in five columns, %s is %s", (name, label) => {
  expect(shortened(name, 5)).toBe(label);
});

test("a huge name of no width is cut too", () => {
  expect(shortened("\u200B".repeat(1_000_000), 5).length).toBeLessThan(50);
});

test.each([
  [1, "1 game"],
  [1000, "1000 games"],
  [1001, "the first 1000 of 1001 games"],
])("a count of %i is %s", (count, words) => {
  expect(countedAsDrawn(count, "game")).toBe(words);
});
