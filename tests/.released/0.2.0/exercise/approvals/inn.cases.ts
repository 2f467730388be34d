import { cases } from "golden-assay";
import { endOfDay, type Item } from "../src/inn";

/** One item for one night, or a whole stock for several days. */
export type Input = Item | { days: number; stock: Item[] };

const VEST = "+5 Dexterity Vest";
const BRIE = "Aged Brie";
const PASS = "Backstage passes to a TAFKAL80ETC concert";
const SULFURAS = "Sulfuras, Hand of Ragnaros";
const CAKE = "Conjured Mana Cake";
const LOOKALIKES = ["Aged Brie Crackers", "Backstage passes to a lute recital", "Sulfuras, a replica"];

const STOCK: Item[] = [
  { name: VEST, sellIn: 10, quality: 20 },
  { name: BRIE, sellIn: 2, quality: 0 },
  { name: "Elixir of the Mongoose", sellIn: 5, quality: 7 },
  { name: SULFURAS, sellIn: 0, quality: 80 },
  { name: PASS, sellIn: 15, quality: 20 },
  { name: PASS, sellIn: 10, quality: 49 },
  { name: PASS, sellIn: 5, quality: 49 },
  { name: CAKE, sellIn: 3, quality: 6 },
];

/** The only call to the code under test. If you change how it is called, change it here. */
function nextDay(stock: Item[]): Item[] {
  const items = stock.map((item) => ({ ...item }));
  endOfDay(items);
  return items;
}

export function print(input: Input, age: (stock: Item[]) => Item[]): string {
  if (!("days" in input)) return printRows(age([input]));
  const tables: string[] = [];
  for (let day = 0, stock = input.stock; day < input.days; day += 1, stock = age(stock)) {
    tables.push(`-------- day ${day} --------\nname, sellIn, quality\n${printRows(stock)}`);
  }
  return tables.join("\n");
}

function printRows(stock: Item[]): string {
  return stock.map(({ name, sellIn, quality }) => `${name}, ${sellIn}, ${quality}\n`).join("");
}

export default cases({
  run: (input: Input) => print(input, nextDay),
  examples: { "thirty-days": { days: 30, stock: STOCK } },
  combinations: {
    ordinary: { name: [VEST], sellIn: [1, 0], quality: [-1, 0, 1, 2, 3, 52] },
    brie: { name: [BRIE], sellIn: [1, 0], quality: [-2, 47, 48, 49, 50, 51] },
    passes: { name: [PASS], sellIn: [11, 10, 6, 5, 1, 0], quality: [20, 47, 48, 49, 51] },
    names: { name: [SULFURAS, CAKE, ...LOOKALIKES], sellIn: [1, 0], quality: [20] },
  },
  inputs: (fc) => {
    const item = fc.record({
      name: fc.oneof(fc.constantFrom(VEST, BRIE, PASS), fc.constantFrom(PASS, SULFURAS, CAKE, ...LOOKALIKES)),
      sellIn: fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer({ min: 3, max: 13 })),
      quality: fc.oneof(fc.integer({ min: -2, max: 5 }), fc.integer({ min: 46, max: 52 }), fc.nat(80)),
    });
    const stock = fc.array(item, { maxLength: 3 });
    return fc.oneof(item, fc.record({ days: fc.integer({ min: 2, max: 4 }), stock }));
  },
});
