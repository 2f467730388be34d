import { cases } from "../../../core/cases";
import { anyOf, games, openFrame, spare, strike } from "../games";
import { total } from "../total";

const anyFrame = anyOf(openFrame, spare, strike);

export default cases({
  run: total,
  examples: { perfect: Array<number>(12).fill(10), "a-miss-too-many": Array<number>(21).fill(0) },
  // Up to four balls of further frames: always within the pins standing, and at times past the end.
  inputs: games(anyFrame, (fc) =>
    fc
      .tuple(fc.integer({ min: 1, max: 4 }), fc.array(anyFrame(fc), { minLength: 4, maxLength: 4 }))
      .map(([balls, frames]) => frames.flat().slice(0, balls)),
  ),
});
