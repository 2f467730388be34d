import type { CaseResult } from "../../core/verdict";
import type { CheckResult } from "../../workflows/check";
import { caseDetails, nextSteps } from "../case";
import { failuresFirst, markLines, missingLines, tally } from "../check";
import type { Style } from "../style";
import type { JobSummary, Remark } from "./job-summary";

export function checkSummary(result: CheckResult, style: Style): JobSummary {
  const failures = failuresFirst(result.cases).filter(({ verdict }) => verdict !== "same");
  return {
    command: "assay check",
    headline: tally(result.cases),
    remarks: failures.map((each) => ({
      level: "error",
      kind: each.verdict,
      name: each.id,
      lines: caseDetails(each, result.root, style),
      place: placeOf(each),
    })),
    notes: [
      ...markLines(result.cases),
      ...missingLines(result),
      ...nextSteps(failures, style, result.filters),
    ],
  };
}

/** Where it threw, or else the line of its approved file that it no longer gives. */
function placeOf({ crash, stack = crash?.stack, orphan, mismatches }: CaseResult): Remark["place"] {
  const [, file, line] = /([^(]+):(\d+):\d+\)?$/.exec(stack?.[0]?.replace(/^at (?:async )?/, "") ?? "") ?? [];
  if (file !== undefined) return { file, line: Number(line) };
  const changed = mismatches.find(({ verdict }) => verdict === "changed");
  if (changed === undefined) return orphan === undefined ? undefined : { file: orphan };
  const [first] = changed.explanation.kind === "text" ? changed.explanation.hunks : [];
  return { file: changed.master.approved, line: first?.line };
}
