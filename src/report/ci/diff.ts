import { groupBy } from "../../core/group-by";
import type { DiffResult } from "../../workflows/diff";
import { gradeOf, type Difference } from "../../workflows/diff/findings";
import { crashLines } from "../case";
import { evidenceOf } from "../diff";
import { instabilityOf, notesOf, placeOfProblem, verdictOf } from "../diff-notes";
import { afterwordOf, reachLine } from "../diff-reach";
import type { Style } from "../style";
import { spansOf } from "../wording";
import type { JobSummary, Remark } from "./job-summary";

export function diffSummary(result: DiffResult, style: Style): JobSummary {
  const problems = result.problems.map((each): Remark => ({
    level: "error",
    kind: "crashed",
    name: `${each.id} ${placeOfProblem(each, result)}`,
    lines: crashLines(each.crash, style),
  }));
  const differences = result.differences.map((each): Remark => ({
    ...(gradeOf(each) === "caller"
      ? { level: "error", kind: "differs" }
      : { level: "warning", kind: gradeOf(each) }),
    name: each.id,
    lines: [...evidenceOf(each, style), ...afterwordOf(each, style.command)],
    place: placeOf(each),
  }));
  const unstable = result.unstable.map((each): Remark => ({
    level: "error",
    kind: "unstable",
    name: each.id,
    lines: [instabilityOf(each, result), ...evidenceOf(each, style)],
  }));
  return {
    command: "assay diff",
    headline: verdictOf(result),
    remarks: [...problems, ...differences, ...unstable, ...neverRunIn(result)],
    notes: [reachLine(result), ...notesOf(result)],
  };
}

/** A line of the old code is not there to be marked, though its file may be. */
function placeOf({ lines = [] }: Difference): Remark["place"] {
  const first = lines.find(({ side }) => !side) ?? lines[0];
  return first && { file: first.file, line: first.side ? undefined : first.line };
}

function neverRunIn({ reach: { missed } }: DiffResult): Remark[] {
  const byFile = groupBy(
    missed.filter(({ side }) => !side),
    ({ file }) => file,
  );
  return [...byFile].flatMap(([file, own]) =>
    spansOf(own.map(({ line }) => line)).map(([line, endLine]): Remark => ({
      level: "warning",
      kind: "never run",
      name: `${file}:${line}`,
      lines: ["No input ran all of this change, so it was not compared."],
      place: { file, line, endLine },
    })),
  );
}
