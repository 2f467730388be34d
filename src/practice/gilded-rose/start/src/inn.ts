// Tangled on purpose: this is the starting point of a refactoring exercise.
// The Gilded Rose kata is by Terry Hughes, and was popularised by Emily Bache.

export interface Item {
  name: string;
  sellIn: number;
  quality: number;
}

export function endOfDay(stock: Item[]): void {
  for (let n = 0; n < stock.length; n++) {
    if (!(stock[n]!.name === "Aged Brie" || stock[n]!.name === "Backstage passes to a TAFKAL80ETC concert")) {
      if (!(stock[n]!.quality <= 0)) {
        if (stock[n]!.name !== "Sulfuras, Hand of Ragnaros") {
          stock[n]!.quality = stock[n]!.quality - 1;
          if (stock[n]!.sellIn < 1) {
            if (stock[n]!.quality > 0) {
              stock[n]!.quality = stock[n]!.quality - 1;
            }
          }
        }
      }
      if (stock[n]!.name !== "Sulfuras, Hand of Ragnaros") {
        stock[n]!.sellIn = stock[n]!.sellIn - 1;
      }
    } else {
      stock[n]!.sellIn = stock[n]!.sellIn - 1;
      if (stock[n]!.quality < 50) {
        stock[n]!.quality = stock[n]!.quality + 1;
        if (stock[n]!.name !== "Aged Brie") {
          if (stock[n]!.sellIn < 10) {
            if (!(stock[n]!.quality >= 50)) {
              stock[n]!.quality = stock[n]!.quality + 1;
              if (!(stock[n]!.sellIn > 4)) {
                if (stock[n]!.quality < 50) {
                  stock[n]!.quality = 1 + stock[n]!.quality;
                }
              }
            }
          }
        }
      }
      if (stock[n]!.sellIn <= -1) {
        if (stock[n]!.name !== "Backstage passes to a TAFKAL80ETC concert") {
          if (stock[n]!.quality < 50) {
            stock[n]!.quality = stock[n]!.quality + 1;
          }
        } else {
          stock[n]!.quality = 0;
        }
      }
    }
  }
}
