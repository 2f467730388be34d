// The format of mutation-testing-report-schema, which Stryker's viewer and dashboard read.
import { lineAt } from "../../core/code/lines";
import type { Mutant } from "../../core/code/mutants";
import { groupBy } from "../../core/group-by";
import { relativeName } from "../../core/paths";
import { isTypeScript } from "../../run/loader/files";
import type { StrengthResult } from "../../workflows/strength";
import type { Survivor } from "../../workflows/strength/survivors";

/** They only colour the viewer's figures. */
const THRESHOLDS = { high: 80, low: 60 };

export function mutationReport({ root, mutants, survivors }: StrengthResult): string {
  const alive = new Map(survivors.map((survivor) => [survivor.mutant, survivor]));
  const files = Array.from(
    groupBy([...mutants.entries()], ([, { code }]) => code),
    ([{ file, source }, own]) =>
      [
        relativeName(root, file),
        {
          language: isTypeScript(file) ? "typescript" : file.endsWith(".json") ? "json" : "javascript",
          source,
          mutants: own.map(([id, mutant]) => ({
            id: String(id),
            ...changeOf(mutant),
            ...fateOf(alive.get(mutant)),
          })),
        },
      ] as const,
  );
  const report = {
    schemaVersion: "2",
    thresholds: THRESHOLDS,
    framework: { name: "golden-assay" },
    files: Object.fromEntries(files),
  };
  return `${JSON.stringify(report)}\n`;
}

function changeOf({ code: { source }, node, start, end, text }: Mutant): object {
  const positionOf = (offset: number): object => ({
    line: lineAt(source, offset),
    column: offset - (offset === 0 ? -1 : source.lastIndexOf("\n", offset - 1)),
  });
  return {
    mutatorName: node.type,
    replacement: text,
    location: { start: positionOf(start), end: positionOf(end) },
  };
}

function fateOf(survivor: Survivor | undefined): object {
  if (survivor === undefined) return { status: "Killed" };
  const { hole, isReached } = survivor;
  return {
    status: isReached ? "Survived" : "NoCoverage",
    statusReason: hole
      ? `Shown by ${hole.suite.file.id} with ${hole.input}`
      : "No input was found that shows it",
  };
}
