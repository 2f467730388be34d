export interface Item {
  name: string;
  sellIn: number;
  quality: number;
}

const BRIE = "Aged Brie";
const PASS = "Backstage passes to a TAFKAL80ETC concert";
const SULFURAS = "Sulfuras, Hand of Ragnaros";
const MAX_QUALITY = 50;

export function endOfDay(stock: Item[]): void {
  for (const item of stock) {
    if (item.name === SULFURAS) continue;
    item.sellIn -= 1;
    if (item.name === BRIE) ageBrie(item);
    else if (item.name === PASS) agePass(item);
    else ageOrdinary(item);
  }
}

function ageOrdinary(item: Item): void {
  degrade(item);
  if (hasExpired(item)) degrade(item);
}

function ageBrie(item: Item): void {
  improve(item);
  if (hasExpired(item)) improve(item);
}

function agePass(item: Item): void {
  improve(item);
  if (item.sellIn < 10) improve(item);
  if (item.sellIn < 5) improve(item);
  if (hasExpired(item)) item.quality = 0;
}

function hasExpired(item: Item): boolean {
  return item.sellIn < 0;
}

function improve(item: Item): void {
  if (item.quality < MAX_QUALITY) item.quality += 1;
}

function degrade(item: Item): void {
  if (item.quality > 0) item.quality -= 1;
}
