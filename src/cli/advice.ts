import type { CaseResult } from "../core/verdict";
import { nextSteps } from "../report/case";
import type { Style } from "../report/style";

/** What to do about a check's failures. In an exercise, that depends on the step. */
export function adviceOn(
  failures: readonly CaseResult[],
  style: Style,
  filters?: readonly string[],
): string[] {
  if (failures.length === 0) return nextSteps(failures, style, filters);
  const { findProgress } =
    require("../workflows/practice/progress") as typeof import("../workflows/practice/progress");
  const { adviceIn } = require("../report/practice/advice") as typeof import("../report/practice/advice");
  try {
    const progress = findProgress(process.cwd());
    return progress ? adviceIn(progress, failures, style, filters) : nextSteps(failures, style, filters);
  } catch {
    // Damaged progress is for `assay practice` to report.
    return nextSteps(failures, style, filters);
  }
}
