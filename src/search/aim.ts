// Draws a search towards some regions, and keeps it there.
import { addToGroup } from "../core/group-by";
import type { Chance } from "./chance";

/** With more regions than this, nearly every input enters one, and there is nothing to dwell on. */
const FEW = 40;
const MAX_DISTANCE = 40;

export class Aim<Parent> {
  private readonly parents = new Map<number, Parent[]>();
  private readonly entries: Map<number, number>;

  constructor(private readonly regions: readonly number[]) {
    this.entries = new Map(regions.map((region) => [region, 0]));
  }

  add(parent: Parent, reached: readonly number[]): void {
    for (const region of reached) addToGroup(this.parents, region, parent);
  }

  /** One that entered a seldom-entered region, or else the code that leads up to it. */
  aParent(chance: Chance): Parent | undefined {
    const region = this.rarestOf(
      [chance.pick(this.regions), chance.pick(this.regions)].filter((id) => id !== undefined),
    );
    for (let back = 0; region !== undefined && back < MAX_DISTANCE; back++) {
      const parents = this.parents.get(region - back);
      if (parents) return chance.pick(parents);
    }
    return undefined;
  }

  count(reached: readonly number[]): void {
    for (const region of reached)
      if (this.entries.has(region)) this.entries.set(region, (this.entries.get(region) ?? 0) + 1);
  }

  /** Entering a region seldom shows a change by itself. So any branch is news again when it is taken together with one. */
  traitsOf(reached: readonly number[], marks: readonly number[]): string[] {
    const region =
      this.regions.length > FEW ? undefined : this.rarestOf(reached.filter((id) => this.entries.has(id)));
    return region === undefined ? [] : marks.map((mark) => `${mark} with ${region}`);
  }

  private rarestOf(regions: readonly number[]): number | undefined {
    return regions.toSorted((a, b) => (this.entries.get(a) ?? 0) - (this.entries.get(b) ?? 0))[0];
  }
}
