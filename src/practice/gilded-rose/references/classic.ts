import { cases } from "../../../core/cases";
import { nextDay } from "../../../engines/gilded-rose";
import start, { print, type Input } from "../start/approvals/inn.cases";

export default cases({
  ...start,
  run: (input: Input) => print(input, (stock) => nextDay(stock, "classic")),
});
