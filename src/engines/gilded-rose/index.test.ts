import { InputError, type Item, nextDay, printDays, readStock, simulate } from ".";

const vest: Item = Object.freeze({ name: "Vest", sellIn: 0, quality: 9 });

test("the published rules are the default", () => {
  expect(nextDay([vest])).toEqual([{ name: "Vest", sellIn: -1, quality: 0 }]);
  expect(nextDay([vest], "classic")).toEqual([{ name: "Vest", sellIn: -1, quality: 7 }]);
});

test("days start at 0 and are printed with a blank line between them", () => {
  expect(printDays(simulate([vest], 2))).toBe(
    "-------- day 0 --------\nname, sellIn, quality\nVest, 0, 9\n\n" +
      "-------- day 1 --------\nname, sellIn, quality\nVest, -1, 0\n",
  );
});

test.each<[string, () => unknown]>([
  ["items must be an array", () => nextDay(null as never)],
  ["item 2: name must be a string", () => nextDay([vest, null as never])],
  ["item 1: sellIn must be a whole number", () => nextDay([{ ...vest, sellIn: 1.5 }])],
  ["item 1: quality must be a whole number", () => simulate([{ ...vest, quality: NaN }], 1)],
  ["control character U+001B", () => nextDay([{ ...vest, name: "\u001B[2J" }])],
  ["rules must be one of published, classic, conjured", () => nextDay([], "toString" as never)],
  ["days must be a whole number, 1 or more, not 0", () => simulate([vest], 0)],
  ["days must be a whole number, 1 or more, not 1.5", () => simulate([vest], 1.5)],
  ["1,000,000 days", () => simulate([], 1_000_001)],
  ["1,000,000 rows", () => simulate([vest, vest], 500_001)],
  ["128 MiB of names", () => simulate([{ ...vest, name: "a".repeat(200) }], 1_000_000)],
  ["days must be an array", () => printDays("" as never)],
  ["each day needs a whole number", () => printDays([vest as never])],
  ["must be given as a string", () => readStock(undefined as never)],
])("a bad argument is refused: %s", (message, call) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
});
