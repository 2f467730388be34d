// How many inputs may share one load of the modules.
import { FULL_AND_FRESH, type Manner } from "../../core/observation";

/** Each sign of state takes lean runs one step down. Past the last, every input is run in full. */
const PER_LOAD = [400, 50, 6];
const MAX_REFUSALS = 3;
/** Loading such modules for each input would leave no time to search, so their state is put up with. */
const COSTLY_STEPS = 100;
/** Less source than this loads in a millisecond or two. */
const LARGE_BYTES = 100_000;

export class Freshness {
  private step = 0;
  private refusals = 0;
  private hasBeenRefused = false;

  constructor(private readonly lastStep = PER_LOAD.length) {}

  /** Two sides meet the same leftover state, so it makes fewer false leads there, and a few inputs may always share a load. */
  static forSearch(stepsOfLoading: number, sides: 1 | 2): Freshness {
    return new Freshness(stepsOfLoading > COSTLY_STEPS ? 1 : PER_LOAD.length - (sides - 1));
  }

  get manner(): Manner {
    const perLoad = PER_LOAD[this.step];
    return perLoad === undefined || this.refusals >= MAX_REFUSALS ? FULL_AND_FRESH : { run: "lean", perLoad };
  }

  get isUndisturbed(): boolean {
    return this.step === 0 && !this.hasBeenRefused;
  }

  /** An input did something else after others than it does alone. Returns whether that has changed the manner. */
  noteState(): boolean {
    return this.step < this.lastStep && ++this.step > 0;
  }

  /** Some inputs could not be run lean, as when one hangs or writes to a descriptor. */
  noteRefusal(): void {
    this.hasBeenRefused = true;
    this.refusals++;
  }

  /** A copy for one batch. Batches end in any order, and what they learn must be taken in a fixed one. */
  fork(): Freshness {
    return Object.assign(new Freshness(), this, { hasBeenRefused: false });
  }

  join(fork: Freshness): void {
    this.step = Math.max(this.step, fork.step);
    if (this.refusals < MAX_REFUSALS) this.refusals = fork.hasBeenRefused ? this.refusals + 1 : 0;
  }
}

/** How to prove a kill: on fresh modules, unless they are too large to load for each mutant and seem to keep no state. */
export async function mannerOfProof(
  code: readonly { source: string }[],
  isStateless: () => Promise<boolean>,
): Promise<Manner> {
  const isLarge = code.reduce((sum, { source }) => sum + source.length, 0) > LARGE_BYTES;
  return isLarge && (await isStateless()) ? { run: "full", perLoad: PER_LOAD[0] ?? 1 } : FULL_AND_FRESH;
}
