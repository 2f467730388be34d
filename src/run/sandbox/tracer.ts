import { noClues } from "../../core/clues";
import { PROBE, SWITCHES } from "../../core/code/regions";
import type { Purpose, Signs, Trace } from "../../core/observation";
import { ClueProbes } from "./clue-probes";
import { Switches } from "./switch-probes";

/** Follows traced code through one input at a time. */
export class Tracer {
  readonly switches = new Switches();
  purpose?: Purpose;
  /** Whoever runs the input adds to these. */
  signs: Signs = {};
  private readonly clues = new ClueProbes((id) => this.mark(id));
  private hasReached = new Uint8Array(4096);
  private reached: number[] = [];
  private steps = 0;
  private maxSteps = Infinity;

  constructor() {
    const enter = (region: number): void => {
      if (++this.steps > this.maxSteps) throw new RangeError("too many steps");
      if (this.hasReached[region] !== 1) this.mark(region);
    };
    // Assigned, so many properties would each be looked up in a dictionary.
    Object.defineProperties(enter, Object.getOwnPropertyDescriptors(this.clues.probes));
    Object.defineProperties(globalThis, { [PROBE]: { value: enter }, [SWITCHES]: { value: this.switches } });
  }

  /** Past `maxSteps`, every region throws, which ends any loop whatever it catches. */
  start(maxSteps: number, purpose?: Purpose): void {
    for (const id of this.reached) this.hasReached[id] = 0;
    this.reached = [];
    this.steps = 0;
    this.maxSteps = maxSteps;
    this.purpose = purpose;
    this.signs = purpose === "learn" ? { clues: noClues() } : {};
    this.clues.start(this.signs.clues);
    this.switches.infected = purpose === "scout" ? new Set() : undefined;
  }

  finish(): Trace & Signs {
    const { signs, purpose, clues, switches } = this;
    const trace: { -readonly [Key in keyof Trace]: Trace[Key] } = {
      reached: this.reached,
      steps: this.steps,
    };
    if (switches.infected) trace.infected = [...switches.infected];
    else if (purpose !== undefined && clues.distances.size > 0) trace.distances = flattened(clues.distances);
    if (clues.isOdd) signs.flaw ??= "odd";
    this.maxSteps = Infinity;
    this.purpose = switches.infected = undefined;
    return Object.assign(trace, signs);
  }

  private mark(id: number): void {
    if (this.hasReached[id] === 1) return;
    if (id >= this.hasReached.length) {
      const known = this.hasReached;
      this.hasReached = new Uint8Array(2 * id);
      this.hasReached.set(known);
    }
    this.hasReached[id] = 1;
    this.reached.push(id);
  }
}

function flattened(distances: ReadonlyMap<number, number>): number[] {
  const all: number[] = [];
  distances.forEach((distance, probe) => all.push(probe, distance));
  return all;
}
