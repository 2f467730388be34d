// What the switches of core/code/switches.ts read and call.

/** Gives an expression's value with the mutant of this number in it, or for any other number, without one. */
type Variants = (mutant: number) => unknown;

export const NO_MUTANT = -1;

export class Switches {
  /** The number of the switch that is on. */
  on = NO_MUTANT;
  /** While a run scouts, this gains each mutant that would have changed its expression's value. */
  infected?: Set<number> = undefined;
  picked: unknown = undefined;

  /** Whether one of an expression's mutants is on, and has left its value in `picked`. A scout only compares them. */
  picks(first: number, last: number, isTest: boolean, variants: Variants): boolean {
    if (this.infected === undefined) this.picked = variants(this.on);
    else scout(this.infected, first, last, isTest ? (mutant) => Boolean(variants(mutant)) : variants);
    return this.infected === undefined;
  }
}

function scout(infected: Set<number>, first: number, last: number, variants: Variants): void {
  for (let mutant = first; mutant <= last; mutant++) {
    try {
      if (!infected.has(mutant) && !Object.is(variants(mutant), variants(NO_MUTANT))) infected.add(mutant);
    } catch {
      infected.add(mutant);
    }
  }
}
