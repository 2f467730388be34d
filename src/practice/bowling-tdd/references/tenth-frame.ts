import { cases } from "../../../core/cases";
import { anyBalls, anyOf, games, openFrame, spare, strike } from "../games";
import { total } from "../total";

export default cases({
  run: (rolls: number[]) => total(rolls, "workshop"),
  examples: { perfect: Array<number>(12).fill(10), "a-miss-too-many": Array<number>(22).fill(0) },
  inputs: games(anyOf(openFrame, spare, strike), anyBalls),
});
