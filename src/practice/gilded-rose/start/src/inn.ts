// Tangled on purpose: this is the starting point of a refactoring exercise.
// The Gilded Rose kata is by Terry Hughes, and was popularised by Emily Bache.

export interface Item {
  name: string;
  sellIn: number;
  quality: number;
}

export function endOfDay(stock: Item[]): void {
  for (let n = 0; n < stock.length; n++) {
    const it = stock[n] as Item;
    let late = false;
    if (it.name !== "Sulfuras, Hand of Ragnaros") {
      if (it.sellIn < 1) {
        late = true;
      }
      if (it.name === "Aged Brie" || it.name === "Backstage passes to a TAFKAL80ETC concert") {
        if (it.quality < 50) {
          it.quality += 1;
          if (it.name !== "Aged Brie") {
            if (it.sellIn <= 10) {
              if (it.quality < 50) {
                it.quality += 1;
                if (it.sellIn <= 5) {
                  if (it.quality < 50) {
                    it.quality += 1;
                  }
                }
              }
            }
          } else {
            if (late) {
              if (it.quality < 50) {
                it.quality += 1;
              }
            }
          }
        }
        if (late) {
          if (it.name !== "Aged Brie") {
            it.quality = 0;
          }
        }
      } else {
        if (it.quality > 0) {
          it.quality -= 1;
          if (late) {
            if (it.quality > 0) {
              it.quality -= 1;
            }
          }
        }
      }
      it.sellIn -= 1;
    }
  }
}
