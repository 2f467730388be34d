import { PROBE } from "../core/code/regions";

export interface Trace {
  /** The regions that traced code entered. */
  readonly reached: readonly number[];
  /** How often it entered one: a measure of work that no load on the machine can change. */
  readonly steps: number;
}

/** Follows traced code through one input at a time. */
export class Tracer {
  private readonly hasReached: boolean[] = [];
  private reached: number[] = [];
  private steps = 0;
  private maxSteps = Infinity;

  constructor() {
    Object.defineProperty(globalThis, PROBE, { value: (region: number) => this.enter(region) });
  }

  /** Past `maxSteps`, every region throws, which ends any loop whatever it catches. */
  async trace<Result>(maxSteps: number, run: () => Promise<Result>): Promise<Trace & { result: Result }> {
    for (const region of this.reached) this.hasReached[region] = false;
    [this.reached, this.steps, this.maxSteps] = [[], 0, maxSteps];
    const result = await run();
    this.maxSteps = Infinity;
    return { result, reached: this.reached, steps: this.steps };
  }

  private enter(region: number): void {
    if (++this.steps > this.maxSteps) throw new RangeError("too many steps");
    if (this.hasReached[region]) return;
    this.hasReached[region] = true;
    this.reached.push(region);
  }
}
