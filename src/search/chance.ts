import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** A way to make something, and its weight. It may come up empty. */
export type Option<Made> = readonly [weight: number, make: () => Made | undefined];

/** Seeded choices. */
export class Chance {
  private readonly generator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    this.generator.jump();
  }

  share(): number {
    return uniformFloat64(this.generator);
  }

  is(likelihood: number): boolean {
    return this.share() < likelihood;
  }

  below(limit: number): number {
    return Math.floor(this.share() * limit);
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(items.length)];
  }

  one<Item>(...items: [Item, ...Item[]]): Item {
    return this.pick(items) as Item;
  }

  /** Tries options by weight until one gives something. */
  among<Made>(...options: Option<Made>[]): Made | undefined {
    for (let left = options.filter(([weight]) => weight > 0); left.length > 0;) {
      let point = this.share() * left.reduce((sum, [weight]) => sum + weight, 0);
      const chosen = left.find(([weight]) => (point -= weight) < 0) ?? left[0];
      const made = chosen?.[1]();
      if (made !== undefined) return made;
      left = left.filter((each) => each !== chosen);
    }
    return undefined;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, rank: this.share() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }
}
