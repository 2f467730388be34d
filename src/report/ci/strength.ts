import { lineAt } from "../../core/code/lines";
import { relativeName } from "../../core/paths";
import type { StrengthResult } from "../../workflows/strength";
import { changeLines, describeUnmeasured, headlineOf, notesOf, shortfallOf } from "../strength";
import { pasteable } from "../harmless";
import type { Style } from "../style";
import type { JobSummary, Remark } from "./job-summary";

export function strengthSummary(result: StrengthResult, min: number, style: Style): JobSummary {
  const at = (file: string, line: number, endLine?: number): Pick<Remark, "name" | "place"> => ({
    name: `${relativeName(result.root, file)}:${line}`,
    place: { file, line, endLine },
  });
  const holes = result.survivors.flatMap(({ mutant, hole }): Remark[] => {
    if (hole === undefined) return [];
    const lines = [
      "The golden masters would miss this change:",
      ...changeLines(mutant, style),
      `Shown by ${hole.suite.file.id} with ${pasteable(hole.input)}`,
    ];
    return [
      {
        level: "error",
        kind: "hole",
        lines,
        ...at(mutant.code.file, lineAt(mutant.code.source, mutant.start)),
      },
    ];
  });
  const unreached = result.files.flatMap(({ code: { file, source }, unreached: ranges }) =>
    ranges.map(({ start, end }): Remark => ({
      level: "warning",
      kind: "not reached",
      lines: ["No case runs this code."],
      ...at(file, lineAt(source, start), lineAt(source, end - 1)),
    })),
  );
  return {
    command: "assay strength",
    headline: headlineOf(result),
    remarks: [...holes, ...unreached],
    notes: [
      ...shortfallOf(result, min),
      ...result.notMeasured.map((what) => `Not measured: ${describeUnmeasured(what)}`),
      ...notesOf(result),
    ],
  };
}
