import { cases } from "../../../core/cases";
import { games, openFrame } from "../games";
import { total } from "../total";

export default cases({ run: total, examples: { "no-rolls": [] }, inputs: games(openFrame, openFrame) });
