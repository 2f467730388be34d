import { both, bothAtOnce, SIDE_NAMES, type Both, type SideName } from "../core/both";
import type { Runner } from "../run/runner";
import type { GeneratedInput } from "./inputs";
import { TimeLimit, type Budget } from "./policies/budget";
import { Freshness } from "./policies/freshness";
import {
  hasTolerance,
  isWithinTolerance,
  observeAll,
  observedAs,
  type ObservedInput,
  type RunOptions,
  type Side,
} from "./side";

/** An input, and what each side made of it. Where there is one side, it is both. */
export interface Trial extends GeneratedInput, Both<ObservedInput> {}

/** Runs inputs on one side, or on two at once. */
export class Sides {
  constructor(
    readonly each: Both<Side>,
    readonly freshness = new Freshness(),
    private readonly limits = both((side) => new TimeLimit(each[side].suite.runner.timeoutMs)),
  ) {}

  static of(side: Side, freshness?: Freshness): Sides {
    return new Sides({ before: side, after: side }, freshness);
  }

  /** So many inputs have hung that no more are run. */
  get hasGivenUp(): boolean {
    return SIDE_NAMES.some((side) => this.limits[side].isSpent);
  }

  /** Starts the count of hangs afresh, for the same sides or for others that take as long. */
  renewed(each = this.each, freshness = this.freshness): Sides {
    for (const side of SIDE_NAMES) this.limits[side].renew();
    return new Sides(each, freshness, this.limits);
  }

  /** The same sides for one batch, on a runner, or on those whose `turn` it is. With `limitMs`, it counts its own hangs. */
  forked(turn: number | Runner, limitMs?: number, budget?: Budget): Sides {
    const moved = (side: Side): Side => {
      const { suite, helpers = [] } = side;
      const helper = typeof turn === "object" ? turn : helpers[(turn % (helpers.length + 1)) - 1];
      return helper ? { ...side, suite: suite.using(helper) } : side;
    };
    const after = moved(this.each.after);
    const before = this.each.before === this.each.after ? after : moved(this.each.before);
    const limits = limitMs === undefined ? this.limits : both(() => new TimeLimit(limitMs, budget));
    return new Sides({ before, after }, this.freshness.fork(), limits);
  }

  /** Runs them in full, on fresh modules. */
  async observe(inputs: readonly GeneratedInput[], options?: RunOptions): Promise<Trial[]> {
    if (this.hasGivenUp) return [];
    const trials = await this.trials(inputs, (side) =>
      observeAll(this.each[side], inputs, options, this.limits[side]),
    );
    for (const { input, before, after } of hasTolerance(this.each.after) ? trials : []) {
      const mayBeNear = before.digest !== after.digest && !before.crash && !after.crash;
      if (mayBeNear && (await isWithinTolerance(this.each.before, this.each.after, input)))
        Object.assign(after, {
          digest: before.digest,
          digestWithoutWording: before.digestWithoutWording,
          isTolerated: true,
        });
    }
    return trials;
  }

  /** Runs them lean where that can be done. What it gives is only a lead. */
  async glance(inputs: readonly GeneratedInput[], options?: RunOptions): Promise<Trial[]> {
    const { manner } = this.freshness;
    const needsTexts = this.each.before !== this.each.after && hasTolerance(this.each.after);
    if (manner.run === "full" || needsTexts || this.hasGivenUp || inputs.length === 0)
      return this.observe(inputs, options);
    const sent = inputs.map(({ script, input }) => script ?? input);
    const trials = await this.trials(inputs, async (side) => {
      const { suite, version } = this.each[side];
      const seen = await suite.observe(version, sent, { ...options, manner, limitMs: this.limits[side].ms });
      return seen.map((observation, index) => observedAs(inputs[index] as GeneratedInput, observation));
    });
    const last = trials.at(-1);
    if (last === undefined) {
      this.freshness.noteRefusal();
      return this.observe(inputs, options);
    }
    const hasMetState = last.before.hasMetState || last.after.hasMetState;
    return hasMetState && this.freshness.noteState() ? this.glance(inputs, options) : trials;
  }

  private async trials(
    inputs: readonly GeneratedInput[],
    run: (side: SideName) => Promise<ObservedInput[]>,
  ): Promise<Trial[]> {
    const only = this.each.before === this.each.after ? run("after") : undefined;
    const seen = await bothAtOnce((side) => only ?? run(side));
    return seen.after.slice(0, seen.before.length).map((after, index) => {
      const { input, origin, script, weight } = inputs[index] as GeneratedInput;
      return { input, origin, script, weight, before: seen.before[index] as ObservedInput, after };
    });
  }
}

export function hasHung({ before, after }: Trial): boolean {
  return before.status === "timed out" || after.status === "timed out";
}
