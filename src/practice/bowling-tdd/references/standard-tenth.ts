import { cases } from "../../../core/cases";
import { total } from "../total";
import workshop from "./tenth-frame";

export default cases({ ...workshop, run: (rolls: number[]) => total(rolls, "standard") });
