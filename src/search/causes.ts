// Puts each differing input down to the changed code that best accounts for it.
import { addToGroup } from "../core/group-by";
import type { Trial } from "./side-by-side";
import type { Target, Targets } from "./targets";

export interface Cause {
  readonly target: Target;
  readonly trials: readonly Trial[];
}

export class Causes {
  /** How many inputs ran each target, and did not differ. */
  private readonly harmlessRuns = new Map<Target, number>();

  constructor(readonly targets: Targets) {}

  noteSame(trial: Trial): void {
    for (const target of this.targets.note(trial))
      this.harmlessRuns.set(target, (this.harmlessRuns.get(target) ?? 0) + 1);
  }

  /** Using a table runs all its rows. Where the input names a changed one, the others are ruled out. */
  suspectsOf(trial: Trial): Target[] {
    const run = this.targets.runBy(trial);
    const isNamed = ({ spot: { row } }: Target): boolean => row !== undefined && trial.input.includes(row);
    const tables = new Set(run.filter(isNamed).map(({ spot }) => spot.holder));
    return run.filter((target) => isNamed(target) || !target.spot.row || !tables.has(target.spot.holder));
  }

  /** Takes the target that most differing inputs run and fewest others do (Ochiai's measure), again and again. */
  *of(differing: readonly Trial[]): Generator<Cause> {
    let left = differing.map((trial) => ({ trial, suspects: this.suspectsOf(trial) }));
    const found: Cause[] = [];
    for (;;) {
      const byTarget = new Map<Target, Trial[]>();
      for (const { trial, suspects } of left)
        for (const target of suspects) addToGroup(byTarget, target, trial);
      const score = ({ target, trials: { length } }: Cause): number =>
        length / Math.sqrt(length + (this.harmlessRuns.get(target) ?? 0));
      const [best] = Array.from(byTarget, ([target, trials]) => ({ target, trials })).sort(
        (a, b) => score(b) - score(a),
      );
      if (best === undefined) return;
      if (!found.some((earlier) => this.isPartOf(earlier, best.target))) yield best;
      found.push(best);
      left = left.filter(({ suspects }) => !suspects.includes(best.target));
    }
  }

  /** One edit may touch a line's expression and a callback in it, and only some of its inputs run the callback. */
  private isPartOf({ target: { place }, trials }: Cause, whole: Target): boolean {
    const isOnItsLine = place.file === whole.place.file && place.line === whole.place.line;
    return isOnItsLine && trials.every((trial) => this.suspectsOf(trial).includes(whole));
  }
}
