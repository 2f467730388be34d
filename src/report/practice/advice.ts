// What to do about a red check, which depends on the step.
import path from "node:path";
import type { CaseResult } from "../../core/verdict";
import { suppliedFiles, type Progress } from "../../workflows/practice/progress";
import { filterFor, nextSteps } from "../case";
import { commandLine, type Style } from "../style";

export function wayBack(style: Style): string[] {
  return [
    `To go back to your last commit: ${commandLine({ ...style, command: "git" }, "restore", ".")}`,
    `To go back to the start of the step: ${commandLine(style, "practice", "back")}`,
  ];
}

export function adviceIn(
  progress: Progress,
  failures: readonly CaseResult[],
  style: Style,
  filters?: readonly string[],
): string[] {
  const kind = progress.exercise.steps[progress.step]?.kind;
  const isBroken = failures.some(({ verdict }) => verdict === "changed" || verdict === "crashed");
  if (kind === "refactoring" && isBroken)
    return ["This step keeps behaviour, so undo the edit that changed it.", ...wayBack(style)];
  if (kind !== "test-first" || failures.length === 0) return nextSteps(failures, style, filters);

  const supplied = new Set(
    Object.keys(suppliedFiles(progress)).map((name) => path.join(progress.root, name)),
  );
  const isSupplied = ({ mismatches, orphan = "" }: CaseResult): boolean =>
    supplied.has(orphan) || mismatches.some(({ master }) => supplied.has(master.approved));
  const unanswered = failures.filter((each) => each.verdict === "new" && !isSupplied(each));
  const isLost = failures.some((each) => each.verdict === "new" && isSupplied(each));
  return [
    ...(isBroken
      ? ["The approved files say what the rules require. Change the code until it gives that."]
      : []),
    ...(isLost ? [`To get the supplied answers back: ${commandLine(style, "practice", "restore")}`] : []),
    ...failures.flatMap(({ id, verdict }) =>
      verdict === "orphaned" ? `Put the example back, or delete its approved file: ${id}` : [],
    ),
    ...(unanswered.length === 0
      ? []
      : [
          `Write each new example's answer in its approved file. If it gives the right one already: ${commandLine(style, "approve", ...unanswered.map(({ id }) => filterFor(id)))}`,
        ]),
  ];
}
