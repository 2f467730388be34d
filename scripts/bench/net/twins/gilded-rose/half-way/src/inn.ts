export interface Item {
  name: string;
  sellIn: number;
  quality: number;
}

export function endOfDay(stock: Item[]): void {
  for (const item of stock) update(item);
}

function update(item: Item): void {
  if (item.name === "Sulfuras, Hand of Ragnaros") return;
  const isBrie = item.name === "Aged Brie";
  const isPass = item.name === "Backstage passes to a TAFKAL80ETC concert";
  if (isBrie || isPass) {
    item.sellIn -= 1;
    if (item.quality < 50) {
      item.quality += 1;
      if (isPass && item.sellIn < 10 && item.quality < 50) {
        item.quality += 1;
        if (item.sellIn <= 4 && item.quality < 50) item.quality += 1;
      }
    }
    if (item.sellIn <= -1) {
      if (isPass) item.quality = 0;
      else if (item.quality < 50) item.quality += 1;
    }
  } else {
    if (item.quality > 0) {
      item.quality -= 1;
      if (item.sellIn < 1 && item.quality > 0) item.quality -= 1;
    }
    item.sellIn -= 1;
  }
}
