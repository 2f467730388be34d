import { cases } from "golden-assay";

export default cases({ run: (r) => `<svg><circle r="${r}"/></svg>\n`, examples: { dot: 4 }, extension: "svg" });
