import { calls } from "golden-assay";
import * as subject from "../src/fee";

export default calls(subject);
