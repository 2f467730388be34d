import { relativeName } from "../store/names";
import type { FoundFile } from "../suites/project";
import type { ApproveResult } from "../workflows/approve";
import { caseLines, nextSteps } from "./case";
import { bounded } from "./check";
import { commandLine, counted, harmless, indented, paragraphs, type Style } from "./style";

export function approveReport({ root, approved, pruned, broken }: ApproveResult, style: Style): string {
  const listed = (verb: string, files: readonly FoundFile[]): string[] =>
    bounded(files.map((file) => `${verb} ${harmless(relativeName(root, file.approved))}`));
  const done = [
    ...listed(style.colors.green("approved"), approved),
    ...listed(style.colors.yellow("pruned"), pruned),
  ];
  return paragraphs(
    done.length > 0 ? done : ["Nothing awaits approval."],
    ...broken.map((result) => [...caseLines(result, root, style), "  None of its files was pruned."]),
    nextSteps(broken, style),
  );
}

export function approveJson({ root, approved, pruned }: ApproveResult): object {
  const namesOf = (files: readonly FoundFile[]): string[] =>
    files.map((file) => relativeName(root, file.approved));
  return { approved: namesOf(approved), pruned: namesOf(pruned) };
}

export function pendingReport(pending: readonly FoundFile[], style: Style): string {
  if (pending.length === 0)
    return `Nothing awaits approval. To look for changes: ${commandLine(style, "check")}\n`;
  return paragraphs(
    [
      `${counted(pending.length, "file awaits", "files await")} approval:`,
      ...indented(bounded(pending.map(({ id }) => harmless(id)))),
    ],
    [
      `To approve one: ${commandLine(style, "approve", pending[0]?.id ?? "")}`,
      `To approve them all: ${commandLine(style, "approve", "--all")}`,
    ],
  );
}
