import { isMisuse } from "../core/observation";
import type { Chance } from "./chance";
import type { ObservedInput } from "./side";

/** Something that an input can do, such as enter a region or call an export. */
export type Trait = number | string;

/** An input is clearly better than another if it costs, or misses by, less than this share of it. */
const MARGIN = 0.75;

/** How much there is to read, and to run. An input that no caller would give counts for little. */
export function costOf(observed: ObservedInput): number {
  const { input, size, steps, flaw, weight = input.length } = observed;
  return (20 + weight + size / 8 + steps / 100) * (isMisuse(observed) ? 20 : flaw ? 3 : 1);
}

/** The best that any input has done so far: the least cost for each trait, and the least distance for each comparison. */
class Bests {
  readonly byTrait = new Map<Trait, { cost: number; hits: number }>();
  private readonly distances = new Map<number, number>();

  /** Returns the traits for which an input is clearly the best. */
  contest(observed: ObservedInput, traits: readonly Trait[]): Trait[] {
    const [cost, { distances = [] }] = [costOf(observed), observed];
    const won: Trait[] = [];
    for (const trait of traits) {
      const best = this.byTrait.get(trait);
      if (best !== undefined) best.hits++;
      if (best !== undefined && cost >= MARGIN * best.cost) continue;
      this.byTrait.set(trait, { cost, hits: best?.hits ?? 1 });
      won.push(trait);
    }
    for (let index = 0; index < distances.length; index += 2) {
      const [probe, distance] = [distances[index] as number, distances[index + 1] as number];
      const best = this.distances.get(probe) ?? Infinity;
      if (best < 0.01 || distance > MARGIN * best) continue;
      this.distances.set(probe, distance);
      this.byTrait.set(`near ${probe}`, { cost, hits: distance === 0 ? Infinity : 20 });
      won.push(`near ${probe}`);
    }
    return won;
  }
}

/** For each trait the simplest input that has it, and for each comparison the input that came nearest to turning it. */
export class Champions<Parent> {
  private readonly claimed = new Bests();
  private readonly proved = new Bests();
  private readonly parents = new Map<Trait, Parent>();
  private readonly traits: Trait[] = [];

  has(trait: Trait): boolean {
    return this.parents.has(trait);
  }

  /** Whether a lean run makes an input worth a full one. */
  claim(observed: ObservedInput, traits: readonly Trait[]): boolean {
    return this.claimed.contest(observed, traits).length > 0;
  }

  /** Lets other inputs claim what no full run has borne out. */
  forgetClaims(): void {
    for (const trait of this.claimed.byTrait.keys()) if (!this.has(trait)) this.claimed.byTrait.delete(trait);
  }

  /** Makes an input that has run in full the champion of whatever it is best at, if there is anything. */
  crown(observed: ObservedInput, traits: readonly Trait[], parentOf: () => Parent): Parent | undefined {
    const won = this.proved.contest(observed, traits);
    const parent = won.length > 0 ? parentOf() : undefined;
    for (const trait of won) {
      if (!this.has(trait)) this.traits.push(trait);
      this.parents.set(trait, parent as Parent);
    }
    return parent;
  }

  /** The champion of the rarest of three traits. What no lean run shows, such as loading, every input does. */
  aRareParent(chance: Chance): Parent | undefined {
    const hits = (trait: Trait): number => this.claimed.byTrait.get(trait)?.hits ?? Infinity;
    const three = [0, 1, 2].map(() => chance.pick(this.traits) ?? "");
    return this.parents.get(three.reduce((a, b) => (hits(b) < hits(a) ? b : a)));
  }
}
