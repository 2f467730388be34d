import { cases } from "golden-assay";
import { kata } from "../../src/engines/gilded-rose/kata";

export default cases({
  run: ({ source }: { source: string }) =>
    kata.run({ source, rules: "published", format: "text", numbers: { days: 1 }, switches: new Set() }),
  combinations: {
    accepted: {
      source: [
        "aged  BRIE,2,0\nconjured cake,3,6\nsulfuras,hand of ragnaros,-1,80",
        "sep=;\r\n;;;\r\n;Crème;+2.0;-0;;\r\n;寿司;−1;８０,00",
        "Stock, 2024\nQuality,Item,Sell In (days),Notes\n7,Vest,5,torn",
        "notes\tname\tsellIn\tquality\n\tVest\t5\t7",
        '# stock\n "#1 ""Best"" Ale" , "5" , "7"\nPotion #9,5,7 # strong, 1, 2',
        "Bread, stale, 5, 7",
        "-------- day 3 --------\nname, sellIn, quality\nSword, 2, 5, 7",
      ],
    },
    refused: {
      source: [
        "",
        "Vest 5 7",
        "Vest,5,7\nVest,5,ten",
        "Vest;1,5;7",
        "Vest,1.000,7",
        `Vest,5,${"9".repeat(41)}`,
        "Vest,,7",
        ",5,7",
        "Vest,5,7,9",
        '"Vest,5,7',
        "Vest,5,7\nTotal,5,7",
        "name,quality",
        "name,sellIn,quality,Quality",
        "-- day 0 --\nVest,5,7\n-- day 1 --",
        "Vest\u001B[2J,5,7",
      ],
    },
  },
});
