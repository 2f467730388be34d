import { cases } from "../../../core/cases";
import { nextDay } from "../../../engines/gilded-rose";
import { AGED_BRIE, BACKSTAGE_PASS, SULFURAS } from "../../../engines/gilded-rose/rules";
import start, { print, type Input } from "../start/approvals/inn.cases";

const CONJURED = ["Mana Cake", "Bread", AGED_BRIE, BACKSTAGE_PASS, SULFURAS].map(
  (name) => `Conjured ${name}`,
);
const NOT_CONJURED = ["Half-Conjured Pie", "conjured water"];

export default cases({
  ...start,
  run: (input: Input) => print(input, (stock) => nextDay(stock, "conjured")),
  combinations: {
    ...start.combinations,
    "conjured-names": { name: [...CONJURED, ...NOT_CONJURED], sellIn: [1, 0], quality: [10] },
    "conjured-bounds": {
      name: ["Conjured Mana Cake"],
      sellIn: [1, 0, -1],
      quality: [-1, 0, 1, 2, 3, 4, 5, 50, 60],
    },
  },
});
