import type { Detail } from "../../core/clues";
import { PROBE } from "../../core/code/regions";
import type { Trace } from "../../core/observation";
import { ClueProbes } from "./clue-probes";

/** Follows traced code through one input at a time. */
export class Tracer {
  readonly search = new ClueProbes();
  /** The number of the switch that is on. */
  mutant?: number;
  private readonly hasReached: boolean[] = [];
  private reached: number[] = [];
  private steps = 0;
  private maxSteps = Infinity;

  constructor() {
    Object.defineProperty(globalThis, PROBE, {
      value: Object.assign((region: number) => this.enter(region), this.search.probes, {
        isOn: (mutant: number) => mutant === this.mutant,
      }),
    });
  }

  /** Past `maxSteps`, every region throws, which ends any loop whatever it catches. */
  start(maxSteps: number, detail?: Detail): void {
    this.search.start(detail);
    for (const region of this.reached) this.hasReached[region] = false;
    [this.reached, this.steps, this.maxSteps] = [[], 0, maxSteps];
  }

  finish(): Trace {
    this.maxSteps = Infinity;
    return { reached: this.reached, steps: this.steps, clues: this.search.finish() };
  }

  private enter(region: number): void {
    if (++this.steps > this.maxSteps) throw new RangeError("too many steps");
    if (this.hasReached[region]) return;
    this.hasReached[region] = true;
    this.reached.push(region);
  }
}
