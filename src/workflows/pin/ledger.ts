// What all of a project's suites have reached and killed, so that each file is counted once and mutated once.
import type { SteeredCode } from "../../core/code/branches";
import { coverageOf, type Coverage } from "../../core/code/coverage";
import type { Mutant } from "../../core/code/mutants";

/** Each suite numbers its probes anew, so here they are known by their order in the file. */
interface Entry {
  readonly taken: Set<number>;
  readonly entered: Set<number>;
  /** Whether each mutant that was tried is killed. */
  readonly verdicts: Map<string, boolean>;
}

export interface Standing {
  readonly branches: { readonly reached: number; readonly total: number };
  readonly mutants: number;
  readonly killed: number;
  readonly coverage: Coverage;
  /** How many branches and stretches of code are still to be reached. */
  readonly gaps: number;
}

export class Ledger {
  private readonly entries = new Map<string, Entry>();

  noteReach(files: readonly SteeredCode[], reached: ReadonlySet<number>): void {
    for (const steered of files) {
      const { taken, entered } = this.entryFor(steered);
      steered.branches.forEach(({ mark }, at) => reached.has(mark) && taken.add(at));
      steered.code.regions.forEach(({ id }, at) => reached.has(id) && entered.add(at));
    }
  }

  noteVerdicts(killed: readonly Mutant[], alive: readonly Mutant[]): void {
    for (const mutant of alive) this.entries.get(mutant.code.file)?.verdicts.set(keyOf(mutant), false);
    for (const mutant of killed) this.entries.get(mutant.code.file)?.verdicts.set(keyOf(mutant), true);
  }

  /** Those of a suite's probes in a file that another suite has reached. */
  reachedIn(steered: SteeredCode): number[] {
    const { taken, entered } = this.entryFor(steered);
    return [
      ...steered.branches.flatMap(({ mark }, at) => (taken.has(at) ? mark : [])),
      ...steered.code.regions.flatMap(({ id }, at) => (entered.has(at) ? id : [])),
    ];
  }

  /** Undefined if it has not been tried. */
  isKilled(mutant: Mutant): boolean | undefined {
    return this.entries.get(mutant.code.file)?.verdicts.get(keyOf(mutant));
  }

  standingOf(name: string, steered: SteeredCode): Standing {
    const { taken, verdicts } = this.entryFor(steered);
    const coverage = coverageOf(name, steered, new Set(this.reachedIn(steered)));
    const { branches, unreached } = coverage;
    return {
      branches: { reached: taken.size, total: branches.length },
      mutants: verdicts.size,
      killed: [...verdicts.values()].filter(Boolean).length,
      coverage,
      gaps: unreached.length + branches.length - taken.size,
    };
  }

  private entryFor(steered: SteeredCode): Entry {
    const entry = this.entries.get(steered.code.file) ?? {
      taken: new Set(),
      entered: new Set(),
      verdicts: new Map(),
    };
    this.entries.set(steered.code.file, entry);
    return entry;
  }
}

function keyOf({ start, end, text }: Mutant): string {
  return `${start} ${end} ${text}`;
}
