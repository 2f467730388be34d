import { cases } from "golden-assay";
import { newGame } from "../src/game";
import type { Game, Motion, Report } from "../src/types";

export interface Session {
  /** Seeds `Math.random`. */
  readonly seed: number;
  /** The seconds in one step. */
  readonly step: number;
  readonly seconds: number;
}

/** A line for each event, and for the saucer's position once a second. */
export function trace(start: (report: Report) => Game, { step, seconds }: Session): string {
  const lines = [`${seconds} s in steps of ${step} s`];
  let time = 0;
  const report: Report = (event, motion) => {
    lines.push(`${time.toFixed(3).padStart(7)}  ${event.padEnd(12)}  ${printMotion(motion)}`);
  };
  const game = start(report);

  for (let count = 1; count * step <= seconds; count += 1) {
    const isNewSecond = Math.floor(count * step) > Math.floor(time);
    time = count * step;
    game.update(step);
    const saucer = game.saucer();
    if (saucer && isNewSecond) report("position", saucer);
  }
  return `${lines.join("\n")}\n`;
}

function printMotion({ x, y, dx, dy }: Motion): string {
  return `x ${fixed(x)}  y ${fixed(y)}  dx ${fixed(dx)}  dy ${fixed(dy)}`;
}

/** The nudge makes 9.375 round alike whichever way the arithmetic errs. Never -0. */
function fixed(value: number): string {
  return (Math.round(value * 100 + 1e-6) / 100).toFixed(2).padStart(7);
}

// These are exact in binary, so timers add up without rounding error. Many land exactly on 7 s.
const STEPS = [1, 0.5, 0.25, 0.125, 1 / 16, 1 / 64, 0.375, 0.75, 1.75, 2, 3.5, 7, 7.125, 15];

export default cases({
  run: (session: Session) => trace(newGame, session),
  seed: (session) => session.seed,
  examples: {
    "three-visits": { seed: 1, step: 0.5, seconds: 45 },
    "short-steps": { seed: 2, step: 1 / 64, seconds: 30 },
    "exactly-seven": { seed: 3, step: 7, seconds: 56 },
    "just-over-seven": { seed: 4, step: 7.125, seconds: 30 },
    "long-steps": { seed: 5, step: 15, seconds: 60 },
    // One step takes the saucer to within a unit of the edge.
    "short-of-the-edge": { seed: 6, step: 873 / 128, seconds: 48 },
    "past-the-edge": { seed: 7, step: 874 / 128, seconds: 48 },
  },
  inputs: (fc) =>
    fc.record({
      seed: fc.nat(9999),
      step: fc.constantFrom(...STEPS),
      seconds: fc.integer({ min: 7, max: 60 }),
    }),
});
