import type { Chance } from "./chance";
import type { Find } from "./find";

const PER_REGION = 24;

/** An even sample of the inputs that enter each region and did nothing new. They may still kill a mutant. */
export class Spares {
  private readonly byRegion = new Map<number, { count: number; sample: Find[] }>();

  constructor(private readonly chance: Chance) {}

  all(): Find[] {
    return [...this.byRegion.values()].flatMap(({ sample }) => sample);
  }

  through(region: number): readonly Find[] {
    return this.byRegion.get(region)?.sample ?? [];
  }

  offer(find: Find): void {
    if (find.clues.isMisuse) return;
    const light = { ...find, clues: { ...find.clues, distances: [], wanted: [] } };
    for (const region of find.reached) {
      const own = this.byRegion.get(region) ?? { count: 0, sample: [] };
      this.byRegion.set(region, own);
      const at = own.count++ < PER_REGION ? own.sample.length : this.chance.below(own.count);
      if (at < PER_REGION) own.sample[at] = light;
    }
  }
}
