// Draws a search towards some regions, and keeps it there.
import type { Chance } from "./chance";

/** With more regions than this, nearly every input enters one, and there is nothing to dwell on. */
const FEW = 40;
const MAX_DISTANCE = 40;
/** More than any probe's number, so that a region and a probe together make one number. */
const MAX_PROBE = 2 ** 24;

export class Aim {
  private readonly entries: Map<number, number>;

  constructor(private readonly regions: readonly number[]) {
    this.entries = new Map(regions.map((region) => [region, 0]));
  }

  /** A seldom-entered region, or else the nearest code before it that some input has entered. */
  aRegion(chance: Chance, isEntered: (region: number) => boolean): number | undefined {
    const region = this.rarestOf([chance.pick(this.regions) ?? -1, chance.pick(this.regions) ?? -1]);
    for (let back = 0; region !== undefined && back < MAX_DISTANCE; back++)
      if (isEntered(region - back)) return region - back;
    return undefined;
  }

  count(reached: readonly number[]): void {
    for (const region of reached) {
      const count = this.entries.get(region);
      if (count !== undefined) this.entries.set(region, count + 1);
    }
  }

  /** Changed code may differ only after some other branch, so each pair of the two counts as a trait of its own. */
  traitsOf(reached: readonly number[]): number[] {
    const region = this.regions.length > FEW ? undefined : this.rarestOf(reached);
    const offset = region === undefined ? 0 : (this.regions.indexOf(region) + 1) * MAX_PROBE;
    return offset === 0 ? [] : reached.map((id) => offset + id);
  }

  private rarestOf(ids: readonly number[]): number | undefined {
    const entries = (id = -1): number => this.entries.get(id) ?? Infinity;
    return ids.reduce<number | undefined>(
      (rarest, id) => (entries(id) < entries(rarest) ? id : rarest),
      undefined,
    );
  }
}
