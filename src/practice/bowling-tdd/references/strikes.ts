import { cases } from "../../../core/cases";
import { anyOf, games, openFrame, spare, strike } from "../games";
import { total } from "../total";

export default cases({
  run: total,
  examples: {
    "no-bonus-yet": [10],
    "ten-with-the-second-ball": [0, 10, 1, 1],
    "three-in-a-row": [10, 10, 10],
  },
  inputs: games(anyOf(openFrame, spare, strike), openFrame),
});
