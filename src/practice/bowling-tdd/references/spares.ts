import { cases } from "../../../core/cases";
import { anyOf, games, openFrame, spare } from "../games";
import { total } from "../total";

export default cases({
  run: total,
  examples: { "ten-across-frames": [0, 5, 5, 1], "after-a-miss": [0, 10, 1, 1] },
  inputs: games(anyOf(openFrame, spare), openFrame),
});
