import type { Chance } from "./chance";
import { costOf, type Find } from "./find";

/** Something that an input can do, such as enter a region or call an export. */
export type Trait = number | string;

interface Champion<Parent> {
  readonly cost: number;
  /** How many inputs have had the trait. */
  hits: number;
  parent?: Parent;
}

/** For each trait the simplest input that has it, and for each comparison the input that came nearest to turning it. */
export class Champions<Parent> {
  private readonly byTrait = new Map<Trait, Champion<Parent>>();
  private readonly traits: Trait[] = [];
  private readonly nearest = new Map<number, number>();
  private readonly warmCosts = new Map<Trait, number>();

  has(trait: Trait): boolean {
    return this.byTrait.has(trait);
  }

  parentFor(trait: Trait): Parent | undefined {
    return this.byTrait.get(trait)?.parent;
  }

  /** The champion of the rarest of three traits. */
  aRareParent(chance: Chance): Parent | undefined {
    return [0, 1, 2]
      .map(() => this.byTrait.get(chance.pick(this.traits) ?? ""))
      .reduce((a, b) => (a && b && b.hits < a.hits ? b : a))?.parent;
  }

  /** Returns the traits for which an input is clearly the best so far. */
  contest(find: Find, traits: readonly Trait[]): Trait[] {
    const cost = costOf(find);
    const won: Trait[] = [];
    for (const trait of traits) {
      const champion = this.byTrait.get(trait);
      if (champion !== undefined) champion.hits++;
      if (champion !== undefined && cost >= champion.cost * 0.8) continue;
      this.replace(trait, { cost, hits: champion?.hits ?? 1 });
      won.push(trait);
    }
    for (const [probe, distance] of this.nearerIn(find)) {
      this.nearest.set(probe, distance);
      this.replace(`near ${probe}`, { cost, hits: distance === 0 ? Infinity : 20 });
      won.push(`near ${probe}`);
    }
    return won;
  }

  /** Whether an input that ran on shared modules is worth a run on fresh ones. */
  mayWin(find: Find, traits: readonly Trait[]): boolean {
    const cost = costOf(find);
    const better = traits.filter((trait) => cost < 0.7 * (this.warmCosts.get(trait) ?? Infinity));
    for (const trait of better) this.warmCosts.set(trait, cost);
    if (better.length > 0 || this.nearerIn(find).length > 0) return true;
    for (const champion of traits.flatMap((trait) => this.byTrait.get(trait) ?? [])) champion.hits++;
    return false;
  }

  setParent(won: readonly Trait[], parent: Parent): void {
    for (const champion of won.flatMap((trait) => this.byTrait.get(trait) ?? [])) champion.parent = parent;
  }

  private replace(trait: Trait, champion: Champion<Parent>): void {
    if (!this.has(trait)) this.traits.push(trait);
    this.byTrait.set(trait, { ...champion, parent: this.parentFor(trait) });
  }

  /** The comparisons that an input came clearly nearer to turning than any before it. */
  private nearerIn({ clues: { distances } }: Find): [probe: number, distance: number][] {
    const nearer: [number, number][] = [];
    for (let index = 0; index < distances.length; index += 2) {
      const [probe = 0, distance = 0] = [distances[index], distances[index + 1]];
      const best = this.nearest.get(probe) ?? Infinity;
      if (best >= 0.01 && distance <= best * 0.8) nearer.push([probe, distance]);
    }
    return nearer;
  }
}
