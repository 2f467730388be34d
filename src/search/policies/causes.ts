// Sorts the inputs that differ by cause, and finds the simplest input for each.
import type { Both } from "../../core/both";
import type { TracedCode } from "../../core/code/regions";
import { addToGroup, groupBy } from "../../core/group-by";
import type { Trial } from "../sides";
import type { Target, Targets } from "../targets";
import { bySize } from "./shrinking";
import { haveOneCause, isPartOf, keyOf, sizeOf, symptomsReader } from "./symptoms";

export interface Cause {
  /** The changed code that best accounts for it, if any does. */
  readonly target?: Target;
  /** Many inputs ran the target, and most have differed. Some never look at its result, or await it anyway. */
  readonly isUsual?: boolean;
  readonly smallest: Trial;
  /** The input that `smallest` was shrunk from. */
  readonly original: Trial;
}

/** Shrinks an input for as long as it differs, and each step `isAkin` to the last. */
export type ShrinkWhile = (start: Trial, isAkin: (next: Trial, last: Trial) => boolean) => Promise<Trial>;

/** Of each sort: those that a changed line accounts for, and the others. */
const MAX_CAUSES = 10;
const MAX_SHRUNK = 30;
const MAX_BEHIND = 5;
const USUAL_ODDS = 4;
const MIN_USUAL = 9;

export class Causes {
  /** Some differing inputs were left over. */
  mayBeMore = false;
  /** How many inputs ran each target, and did not differ. */
  private readonly harmlessRuns = new Map<Target, number>();

  constructor(
    readonly targets: Targets,
    private readonly code: Both<readonly TracedCode[]>,
  ) {}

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

  /** For inputs that ran changed code. Of those with one cause, it starts from the least odd. */
  async byTarget(
    differing: readonly Trial[],
    shrinkWhile: ShrinkWhile,
    oddnessOf: (trial: Trial) => number,
  ): Promise<Cause[]> {
    const causes: Cause[] = [];
    for (const [target, trials] of this.likeliestTargets(differing)) {
      this.mayBeMore ||= causes.length === MAX_CAUSES;
      if (causes.length === MAX_CAUSES) break;
      const original = trials.toSorted((a, b) => oddnessOf(a) - oddnessOf(b) || bySize(a, b))[0] as Trial;
      const smallest = await shrinkWhile(original, (next, last) => {
        const suspects = this.suspectsOf(next);
        const hasEarlierCause = causes.some((cause) => suspects.includes(cause.target as Target));
        return suspects.includes(target) && !hasEarlierCause && oddnessOf(next) <= oddnessOf(last);
      });
      const isUsual = trials.length >= Math.max(MIN_USUAL, USUAL_ODDS * (this.harmlessRuns.get(target) ?? 0));
      causes.push({ target, isUsual, smallest, original });
    }
    const isNoOdder = (next: Trial, last: Trial): boolean => oddnessOf(next) <= oddnessOf(last);
    return this.withThoseBehind(causes, differing.toSorted(bySize), (start) => shrinkWhile(start, isNoOdder));
  }

  /**
   * A slip on a line that always runs gets the blame for every input. So an input that also ran another changed line is
   * shrunk freely, and if it cannot do without that line, the line is a cause of its own.
   */
  private async withThoseBehind(
    found: readonly Cause[],
    differing: readonly Trial[],
    shrunk: (start: Trial) => Promise<Trial>,
  ): Promise<Cause[]> {
    const causes = [...found];
    const unshownIn = (trial: Trial): Target[] => {
      const shown = causes.flatMap(({ smallest }) => this.suspectsOf(smallest));
      return this.suspectsOf(trial).filter((target) => !shown.some((each) => isOnOneLine(each, target)));
    };
    // A change that spoils every run of its line accounts for all that follows.
    const isSpoilt = (trial: Trial): boolean =>
      causes.some(
        ({ target }) => target && !this.harmlessRuns.has(target) && this.suspectsOf(trial).includes(target),
      );
    const tried = new Set<Target>();
    for (const original of differing) {
      const target = unshownIn(original).find((each) => !tried.has(each));
      if (target === undefined || isSpoilt(original)) continue;
      if (tried.add(target).size > MAX_BEHIND || causes.length >= MAX_CAUSES) break;
      const smallest = await shrunk(original);
      if (unshownIn(smallest).includes(target)) causes.push({ target, smallest, original });
    }
    return causes;
  }

  /** For the others: what hangs leaves no trace, and a change may lie in data or in the cases file. */
  async bySymptoms(differing: readonly Trial[], shrinkWhile: ShrinkWhile): Promise<Cause[]> {
    if (differing.length === 0) return [];
    const symptomsOf = symptomsReader(this.code);
    const waiting = [...groupBy(differing.toSorted(bySize), (trial) => keyOf(symptomsOf(trial))).values()]
      .flatMap((kind) => kind.slice(0, 1))
      .sort((a, b) => sizeOf(symptomsOf(a)) - sizeOf(symptomsOf(b)));
    const found = new Map<string, Cause>();
    const isNovel = (trial: Trial): boolean =>
      ![...found.values()].some(({ smallest }) => isPartOf(symptomsOf(smallest), symptomsOf(trial)));

    for (let count = 0; count < MAX_SHRUNK && found.size < MAX_CAUSES; count++) {
      const [original] = waiting.splice(Math.max(0, waiting.findIndex(isNovel)), 1);
      if (original === undefined) break;
      const ofItsKind = await shrinkWhile(
        original,
        (next, last) => keyOf(symptomsOf(next)) === keyOf(symptomsOf(last)),
      );
      // Only now may it lose a symptom: what is left of it can hardly show another difference by chance.
      const smallest = await shrinkWhile(ofItsKind, (next, last) =>
        [isPartOf, haveOneCause].some((holds) => holds(symptomsOf(next), symptomsOf(last))),
      );
      const key = keyOf(symptomsOf(smallest));
      if (!found.has(key)) found.set(key, { smallest, original });
    }
    this.mayBeMore ||= waiting.some(isNovel);
    return [...found.values()];
  }

  /** Takes the target that most differing inputs run and fewest others do (Ochiai's measure), again and again. */
  private *likeliestTargets(differing: readonly Trial[]): Generator<[Target, Trial[]]> {
    let left = differing.map((trial) => ({ trial, suspects: this.suspectsOf(trial) }));
    const found: [Target, Trial[]][] = [];
    const score = ([target, { length }]: [Target, Trial[]]): number =>
      length / Math.sqrt(length + (this.harmlessRuns.get(target) ?? 0));
    for (;;) {
      const byTarget = new Map<Target, Trial[]>();
      for (const { trial, suspects } of left)
        for (const target of suspects) addToGroup(byTarget, target, trial);
      const [best] = [...byTarget].sort((a, b) => score(b) - score(a));
      if (best === undefined) return;
      if (!found.some((earlier) => this.isPartOf(earlier, best[0]))) yield best;
      found.push(best);
      left = left.filter(({ suspects }) => !suspects.includes(best[0]));
    }
  }

  /** One edit may touch a line's expression and a callback in it, and only some of its inputs run the callback. */
  private isPartOf([part, trials]: [Target, Trial[]], whole: Target): boolean {
    return isOnOneLine(part, whole) && trials.every((trial) => this.suspectsOf(trial).includes(whole));
  }
}

function isOnOneLine({ place: a }: Target, { place: b }: Target): boolean {
  return a.file === b.file && a.line === b.line;
}
