// Coverage as the tracefile of lcov's geninfo. A count is 1 for what ran, however often.
import { linesOf, type Coverage } from "../../core/code/coverage";
import { lineAt } from "../../core/code/lines";
import { groupBy } from "../../core/group-by";
import { harmless } from "../harmless";

export function lcovOf(files: readonly Coverage[]): string {
  return files
    .filter(({ file }) => !file.endsWith(".json"))
    .map(recordOf)
    .join("");
}

function recordOf(coverage: Coverage): string {
  const { file, source, branches } = coverage;
  const lines = [...linesOf(coverage)];
  const byLine = groupBy(
    branches.toSorted((a, b) => a.start - b.start),
    ({ start }) => lineAt(source, start),
  );
  return [
    "TN:",
    `SF:${harmless(file)}`,
    ...[...byLine].flatMap(([line, own]) =>
      own.map(({ isTaken }, at) => `BRDA:${line},0,${at},${Number(isTaken)}`),
    ),
    `BRF:${branches.length}`,
    `BRH:${branches.filter(({ isTaken }) => isTaken).length}`,
    ...lines.map(([line, hasRun]) => `DA:${line},${Number(hasRun)}`),
    `LF:${lines.length}`,
    `LH:${lines.filter(([, hasRun]) => hasRun).length}`,
    "end_of_record\n",
  ].join("\n");
}
