import { cases } from "../../../core/cases";
import { scoreGame } from "../../../engines/bowling";
import start, { print, type Play } from "../start/approvals/scorer.cases";

const THIRD_BALLS = [
  [3, 4, 3],
  [3, 4, 4],
  [0, 0, 10],
  [3, 4, -1],
  [3, 4, 0.5],
  [3, 4, 3, 0],
];

export default cases({
  ...start,
  run: (play: Play) => print(play, (rolls) => scoreGame(rolls, "workshop")),
  combinations: {
    ...start.combinations,
    "third-ball": { from: [10], rolls: THIRD_BALLS },
    "third-ball-after-strike": { from: [9], rolls: THIRD_BALLS.map((rolls) => [10, ...rolls]) },
  },
});
