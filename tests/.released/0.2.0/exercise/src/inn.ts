export interface Item { name: string; sellIn: number; quality: number }

class Ordinary {
  constructor(protected item: Item) {}
  age() { this.item.sellIn--; this.tick(); if (this.item.sellIn < 0) this.expire(); }
  tick() { if (this.item.quality > 0) this.item.quality--; }
  expire() { this.tick(); }
}
class Brie extends Ordinary {
  tick() { if (this.item.quality < 50) this.item.quality++; }
}
class Pass extends Brie {
  tick() { for (const days of [Infinity, 10, 5]) if (this.item.sellIn < days) super.tick(); }
  expire() { this.item.quality = 0; }
}
class Legend extends Ordinary {
  age() {}
}

function kindOf(name: string) {
  if (name === "Aged Brie") return Brie;
  if (name === "Backstage passes to a TAFKAL80ETC concert") return Pass;
  if (name === "Sulfuras, Hand of Ragnaros") return Legend;
  return Ordinary;
}

export function endOfDay(stock: Item[]) {
  for (const item of stock) new (kindOf(item.name))(item).age();
}
