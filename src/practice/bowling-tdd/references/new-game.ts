import { cases } from "../../../core/cases";
import { total } from "../total";

export default cases({ run: total, examples: { "no-rolls": [] }, inputs: (fc) => fc.constant([]) });
