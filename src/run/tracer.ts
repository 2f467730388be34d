import { PROBE } from "../core/code/regions";

/** Notes the regions that traced code enters. */
export class Tracer {
  private hasReached: boolean[] = [];
  private reached: number[] = [];

  constructor() {
    Object.defineProperty(globalThis, PROBE, { value: (region: number) => this.enter(region) });
  }

  /** Hands over what has been noted, and starts afresh. */
  take(): number[] {
    const { reached } = this;
    for (const region of reached) this.hasReached[region] = false;
    this.reached = [];
    return reached;
  }

  private enter(region: number): void {
    if (this.hasReached[region]) return;
    this.hasReached[region] = true;
    this.reached.push(region);
  }
}
