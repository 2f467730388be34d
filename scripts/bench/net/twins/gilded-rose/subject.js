const { range, twin } = require("../twin");

const INN = "src/inn.ts";
const NAMES = [
  "+5 Dexterity Vest",
  "Aged Brie",
  "Backstage passes to a TAFKAL80ETC concert",
  "Sulfuras, Hand of Ragnaros",
  "Conjured Mana Cake",
  "Aged Brie Crackers",
  "Backstage passes to a lute recital",
  "Sulfuras, a replica",
];

module.exports = twin(__dirname, {
  entry: INN,
  witnesses: {
    twoNights(load) {
      const { endOfDay } = load(`./${INN}`);
      const stock = NAMES.flatMap((name) =>
        range(-2, 13).flatMap((sellIn) =>
          [...range(-2, 53), 80].map((quality) => ({ name, sellIn, quality })),
        ),
      );
      return [1, 2].map(() => [endOfDay(stock), JSON.stringify(stock)]);
    },
  },
  slips: {
    "expires-a-day-early": [INN, "item.sellIn < 0", "item.sellIn <= 0"],
    "pass-boundary-moved": [INN, "item.sellIn < 5", "item.sellIn <= 5"],
    "clamp-lowers-odd-quality": [
      INN,
      "if (item.quality < MAX_QUALITY) item.quality += 1;",
      "item.quality = Math.min(MAX_QUALITY, item.quality + 1);",
    ],
    "legend-ends-the-loop": [INN, "continue;", "return;"],
    "expired-brie-rule-lost": [INN, "  if (hasExpired(item)) improve(item);\n", ""],
    "pass-matched-by-prefix": [INN, "item.name === PASS", 'item.name.startsWith("Backstage passes")'],
  },
});
