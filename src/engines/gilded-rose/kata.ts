import type { Kata } from "../common/kata";
import { drawDays } from "./draw";
import { printDays, printJson } from "./print";
import { readStock } from "./read";
import { AGED_BRIE, BACKSTAGE_PASS, type Item, RULE_SETS, type RuleSet, SULFURAS } from "./rules";
import { simulate } from "./simulate";

const DEFAULT_DAYS = 30;

const EXAMPLE_STOCK: readonly Item[] = [
  { name: "+5 Dexterity Vest", sellIn: 10, quality: 20 },
  { name: AGED_BRIE, sellIn: 2, quality: 0 },
  { name: "Elixir of the Mongoose", sellIn: 5, quality: 7 },
  { name: SULFURAS, sellIn: 0, quality: 80 },
  { name: BACKSTAGE_PASS, sellIn: 15, quality: 20 },
  { name: BACKSTAGE_PASS, sellIn: 10, quality: 49 },
  { name: BACKSTAGE_PASS, sellIn: 5, quality: 49 },
  { name: "Conjured Mana Cake", sellIn: 3, quality: 6 },
];

export const kata: Kata<RuleSet> = {
  summary: "Age an inn's stock, day by day",
  ruleSets: RULE_SETS,
  flags: [{ name: "days", placeholder: "N", help: `print days 0 to N-1 (default: ${DEFAULT_DAYS})` }],
  readsFile: true,
  run({ source, rules, format, numbers }) {
    const stock = source === undefined ? EXAMPLE_STOCK : readStock(source);
    const days = simulate(stock, numbers.days ?? DEFAULT_DAYS, rules);
    if (format === "svg") return drawDays(days, rules);
    return format === "json" ? printJson(days) : printDays(days);
  },
};
