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
    const weights = options.map((option) => option[0]);
    for (let total; (total = weights.reduce((sum, weight) => sum + weight, 0)) > 0;) {
      let [at, point] = [0, this.share() * total];
      while (at < weights.length - 1 && (point -= weights[at] as number) >= 0) at++;
      const made = weights[at] ? options[at]?.[1]() : undefined;
      if (made !== undefined) return made;
      weights[at] = 0;
    }
    return undefined;
  }
}
