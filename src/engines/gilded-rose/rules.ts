export interface Item {
  readonly name: string;
  /** Days left in which to sell the item. It has expired once this is below 0. */
  readonly sellIn: number;
  readonly quality: number;
}

export const RULE_SETS = ["published", "classic", "conjured"] as const;
export type RuleSet = (typeof RULE_SETS)[number];

export const AGED_BRIE = "Aged Brie";
export const BACKSTAGE_PASS = "Backstage passes to a TAFKAL80ETC concert";
export const SULFURAS = "Sulfuras, Hand of Ragnaros";
export const CONJURED_PREFIX = "Conjured";

export const MIN_QUALITY = 0;
export const MAX_QUALITY = 50;

type Kind = "ordinary" | "brie" | "pass" | "conjured";
type Change = number | "worthless";

interface Ageing {
  readonly fresh: (sellIn: { readonly old: number; readonly new: number }) => Change;
  readonly expired: Change;
}

const published: Record<Kind, Ageing> = {
  ordinary: { fresh: () => -1, expired: "worthless" },
  brie: { fresh: () => +1, expired: +1 },
  pass: { fresh: (sellIn) => demandForPass(sellIn.new), expired: "worthless" },
  conjured: { fresh: () => -2, expired: "worthless" },
};

const classic: Record<Kind, Ageing> = {
  ordinary: { fresh: () => -1, expired: -2 },
  brie: { fresh: () => +1, expired: +2 },
  pass: { fresh: (sellIn) => demandForPass(sellIn.old), expired: "worthless" },
  conjured: { fresh: () => -1, expired: -2 },
};

const conjured: Record<Kind, Ageing> = {
  ...classic,
  conjured: { fresh: () => -2, expired: -4 },
};

const AGEING: Record<RuleSet, Record<Kind, Ageing>> = { published, classic, conjured };

/** The item as it is one day later. */
export function age(item: Item, rules: RuleSet): Item {
  if (item.name === SULFURAS) return item;

  const { fresh, expired } = AGEING[rules][kindOf(item.name)];
  const sellIn = item.sellIn - 1;
  const change = sellIn < 0 ? expired : fresh({ old: item.sellIn, new: sellIn });
  return { name: item.name, sellIn, quality: changed(item.quality, change) };
}

function kindOf(name: string): Kind {
  if (name === AGED_BRIE) return "brie";
  if (name === BACKSTAGE_PASS) return "pass";
  if (name.startsWith(CONJURED_PREFIX)) return "conjured";
  return "ordinary";
}

function demandForPass(daysToConcert: number): number {
  if (daysToConcert <= 5) return +3;
  if (daysToConcert <= 10) return +2;
  return +1;
}

function changed(quality: number, change: Change): number {
  if (change === "worthless") return 0;

  // A quality that is already out of bounds goes no further out, but is not pulled back.
  const floor = Math.min(quality, MIN_QUALITY);
  const ceiling = Math.max(quality, MAX_QUALITY);
  return Math.min(Math.max(quality + change, floor), ceiling);
}
