// Generators of games that hold only the kinds of frame that the learner has been told of.
import type * as FastCheck from "fast-check";
import { ALL_PINS, LAST_FRAME } from "../../engines/bowling/rules";

type Generator = (fc: typeof FastCheck) => FastCheck.Arbitrary<number[]>;

export const openFrame: Generator = (fc) =>
  fc.nat(ALL_PINS - 1).chain((first) => fc.nat(ALL_PINS - 1 - first).map((second) => [first, second]));

export const spare: Generator = (fc) => fc.nat(ALL_PINS - 1).map((first) => [first, ALL_PINS - first]);

export const strike: Generator = (fc) => fc.constant([ALL_PINS]);

/** Up to four balls, each within the pins standing, and so at times past the end of a game. */
export const anyBalls: Generator = (fc) =>
  fc.array(fc.oneof(fc.constant(ALL_PINS), fc.nat(ALL_PINS)), { minLength: 1, maxLength: 4 }).map((tries) => {
    let standing = ALL_PINS;
    return tries.map((tried) => {
      const pins = Math.min(tried, standing);
      standing = standing - pins || ALL_PINS;
      return pins;
    });
  });

export function anyOf(...kinds: Generator[]): Generator {
  return (fc) => fc.oneof(...kinds.map((kind) => kind(fc)));
}

/** Nine frames and then an ending, stopped at any ball. */
export function games(frame: Generator, ending: Generator): Generator {
  return (fc) => {
    const nineFrames = fc.array(frame(fc), { minLength: LAST_FRAME - 1, maxLength: LAST_FRAME - 1 });
    const whole = fc.tuple(nineFrames, ending(fc)).map(([frames, last]) => [...frames.flat(), ...last]);
    const stopped = fc.tuple(fc.nat(2 * LAST_FRAME), whole).map(([balls, rolls]) => rolls.slice(0, balls));
    return fc.oneof(stopped, whole);
  };
}
