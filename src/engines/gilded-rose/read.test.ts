import fc from "fast-check";
import { InputError } from "../common/input-error";
import { readStock } from "./read";

const S = "Sulfuras, Hand of Ragnaros";

test.each([
  ["commas, with a quoted name", `Aged Brie,2,0\n"${S}",-1,80`],
  ["commas, with an unquoted name", `Aged Brie,2,0\n${S},-1,80`],
  ["semicolons", `Aged Brie;2;0\n${S};-1;80`],
  ["tabs", `Aged Brie\t2\t0\n${S}\t-1\t80`],
  ["a BOM and CRLF", `\uFEFFname,sellIn,quality\r\nAged Brie,2,0\r\n${S},-1,80\r\n`],
  ["a pasted day", `OMGHAI!\n-------- day 3 --------\nname, sellIn, quality\nAged Brie, 2, 0\n${S}, -1, 80`],
  ["a title and reordered columns", `Stock, 2024\nQuality,Item,Sell In (days)\n0,Aged Brie,2\n80,${S},-1`],
  ["extra columns", `item,name,sell_in,quality,notes\n1,Aged Brie,2,0,soft\n2,${S},-1,80`],
  ["an empty first cell", `notes\tname\tsellIn\tquality\n\tAged Brie\t2\t0\nhot\t${S}\t-1\t80`],
  ["a sep line and empty cells", `sep=;\n;;;\n;Aged Brie;2;0;;\n;;;\n;${S};-1;80;;`],
  ["spaces around quotes", ` "Aged Brie" , "2" , "0"\n "${S}" , "-1" , "80"`],
  ["spreadsheet numbers", `Aged Brie;+2.0;-0\n${S};\u22121;８０,00`],
  ["exponents", `Aged Brie;2E+00;0,00E+00\n${S};-1e0;8.0E+01`],
  ["any case and spacing", `aged\u00A0 BRIE,\u00A02,0\nsulfuras,hand of ragnaros,-1,80`],
  ["comments", `# stock\nname,sellIn,quality # header\nAged Brie,2,0 # ripe, 3, 4\n${S},-1,80#hot`],
])("reads %s", (_, text) => {
  expect(readStock(text)).toEqual([
    { name: "Aged Brie", sellIn: 2, quality: 0 },
    { name: S, sellIn: -1, quality: 80 },
  ]);
});

test.each([
  ["conjured aged brie,1,2", "Conjured aged brie"],
  ["BACKSTAGE PASSES TO A TAFKAL80ETC CONCERT,1,2", "Backstage passes to a TAFKAL80ETC concert"],
  ["Potion #9,1,2", "Potion #9"],
  ['"#1 ""Best"" Ale",1,2', '#1 "Best" Ale'],
  ['12" Pizza,1,2', '12" Pizza'],
  ["Bread, stale, 1, 2", "Bread, stale"],
  ["Cre\u0300me 寿司,1,2", "Crème 寿司"],
  ["---- day 0 ----\nname, sellIn, quality\nSword, 2, 1, 2", "Sword, 2"],
])("%j names the item %j", (text, name) => {
  expect(readStock(text)).toEqual([{ name, sellIn: 1, quality: 2 }]);
});

test.each([
  ["", "line 1: there are no items"],
  ["\nname,sellIn,quality", "line 2: there are no items"],
  ["Vest,1,2\n\n# note\nVest,1,ten", 'line 4: quality "ten" is not a whole number'],
  ["Vest,1,ten\nVest,1,2", 'line 1: quality "ten" is not a whole number'],
  ["Vest;1,5;2", 'line 1: sellIn "1,5" is not a whole number'],
  ["Vest,1.000,2", 'line 1: sellIn "1.000" could be thousands or a decimal'],
  ["Vest,1E-01,2", 'line 1: sellIn "1E-01" is not a whole number'],
  ["Vest,1E+15,2", 'line 1: sellIn "1E+15" has more than 15 digits'],
  ["Vest,1000000000000000,2", "has more than 15 digits"],
  ["Vest,,2", "line 1: sellIn is missing"],
  ["Vest,1,2\nTotal,1,2", 'line 2: "Total" looks like a row of sums'],
  [",1,2", "line 1: the name is empty"],
  ["Vest 1 2", "line 1: expected a name, sellIn and quality"],
  ["Vest, 1, 2, 3", "line 1: expected 3 columns but found 4"],
  ["Aged Brie,cheese,1,2", "line 1: expected 3 columns but found 4"],
  ['"Vest,1,2', "line 1: a quote is not closed"],
  ["name,quality\nVest,2", "line 1: the header has no sellIn column"],
  ["name,sellIn,quality,Quality", "line 1: the header has two quality columns"],
  ["Vest,1,2\nname,sellIn,quality", 'line 2: sellIn "sellIn" is not a whole number'],
  ["-- day 0 --\nVest,1,2\n-- day 1 --\nVest,0,1", "line 3: a second day starts here"],
  ["Vest\u001B[2J,1,2", "line 1: control character U+001B"],
  ["Vest\u202E,1,2", "line 1: control character U+202E"],
])("%j is refused with %j", (text, message) => {
  expect(() => readStock(text)).toThrow(message);
});

test("any text gives items or an error with a line", () => {
  const pieces = [
    ...',;\t"#\n -.\u0000é',
    "1",
    "50",
    "Vest",
    ",1,2\n",
    "name",
    "sellIn",
    "quality",
    "sep=",
    S,
  ];
  const texts = fc.oneof(fc.string({ unit: fc.constantFrom(...pieces) }), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(texts, (text) => {
      try {
        return readStock(text).every(
          (item) => item.name !== "" && Number.isInteger(item.sellIn + item.quality),
        );
      } catch (error) {
        return error instanceof InputError && error.line !== undefined;
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
