import { cases } from "../../../core/cases";
import { scoreGame } from "../../../engines/bowling";
import start, { print, type Play } from "../start/approvals/scorer.cases";

export default cases({
  ...start,
  run: (play: Play) => print(play, (rolls) => scoreGame(rolls, "standard")),
});
