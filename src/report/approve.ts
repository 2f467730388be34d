import { relativeName } from "../core/paths";
import type { FoundFile } from "../suites/found-files";
import type { ApproveResult } from "../workflows/approve";
import type { Remainder } from "../workflows/approve-lines";
import { caseLines, nextSteps } from "./case";
import { stepLines } from "./next-steps";
import { commandLine, type Style } from "./style";
import { bounded, counted, indented, paragraphs } from "./wording";
import { harmless } from "./harmless";

const MAX_QUOTED_LENGTH = 160;

export function approveReport(result: ApproveResult, style: Style): string {
  const { root, approved, left, notUpgrades, scripts, pruned, spared, broken } = result;
  const listed = (verb: string, files: readonly FoundFile[]): string[] =>
    bounded(files.map((file) => `${verb} ${harmless(relativeName(root, file.approved))}`));
  const done = [
    ...bounded(
      scripts.map(({ id, problem }) =>
        problem === undefined
          ? `${style.colors.green("upgraded")} ${harmless(id)}.inputs.json`
          : `${style.colors.yellow("left")} ${harmless(id)}.inputs.json: ${harmless(problem)}`,
      ),
    ),
    ...listed(style.colors.green("approved"), approved),
    ...listed(style.colors.yellow("pruned"), pruned),
  ];
  return paragraphs(
    done.length + left.length + notUpgrades.length + spared.length > 0 ? done : ["Nothing awaits approval."],
    bounded(left.flatMap((remainder) => remainderLines(remainder, style))),
    bounded(
      notUpgrades.map(
        (file) => `${style.colors.yellow("left")} ${harmless(labelOf(file))}: it is a real change`,
      ),
    ),
    sparedLines(result, style),
    outdatedLines(result, style),
    left.length + notUpgrades.length > 0
      ? [`To step through what is left: ${commandLine(style, "review")}`]
      : [],
    ...broken.map((result) => [...caseLines(result, root, style), "  None of its files was pruned."]),
    nextSteps(broken, style),
  );
}

function sparedLines({ root, spared }: ApproveResult, style: Style): string[] {
  const names = spared.map((file) => relativeName(root, file.approved));
  if (names[0] === undefined) return [];
  return [
    "These were not pruned, since they may belong to a cases or test file that has been renamed, or to scripts whose inputs file is missing:",
    ...indented(bounded(names.map(harmless))),
    `To delete one, name it: ${commandLine(style, "approve", "--prune", names[0])}`,
  ];
}

function outdatedLines({ root, outdated }: ApproveResult, style: Style): string[] {
  if (outdated === undefined) return [];
  const code = harmless(relativeName(root, outdated.code.file));
  return [
    style.colors.yellow(
      `Warning: ${counted(outdated.files.length, "received file was", "received files were")} older than the code, as ${code} has been saved since:`,
    ),
    ...indented(bounded(outdated.files.map((file) => harmless(labelOf(file))))),
    `To see whether the code still gives that: ${commandLine(style, "check")}`,
  ];
}

export function approveJson({
  root,
  approved,
  left,
  scripts,
  pruned,
  spared,
  outdated,
}: ApproveResult): object {
  const namesOf = (files: readonly FoundFile[]): string[] =>
    files.map((file) => relativeName(root, file.approved));
  return {
    approved: namesOf(approved),
    scripts: scripts.map(({ id, problem }) => ({
      file: `${id}.inputs.json`,
      isUpgraded: !problem,
      reason: problem,
    })),
    pruned: namesOf(pruned),
    spared: namesOf(spared),
    outdated: namesOf(outdated?.files ?? []),
    left: left.map(({ file, linesTaken, linesLeft }) => ({
      file: relativeName(root, file.approved),
      linesTaken,
      linesLeft,
    })),
  };
}

/** A command's results share their test's id. */
export function labelOf({ id, name }: FoundFile): string {
  return name === undefined ? id : `${id} (${name})`;
}

export function pendingReport(pending: readonly FoundFile[], style: Style): string {
  if (pending.length === 0)
    return `Nothing awaits approval. To look for changes: ${commandLine(style, "check")}\n`;
  return paragraphs(
    [
      `${counted(pending.length, "file awaits", "files await")} approval:`,
      ...indented(bounded(pending.map((file) => harmless(labelOf(file))))),
    ],
    stepLines(
      [
        { advice: "To step through them, on a terminal", words: ["review"] },
        { advice: "To approve one", words: ["approve", pending[0]?.id ?? ""] },
        { advice: "To approve them all", words: ["approve", "--all"] },
      ],
      style,
    ),
  );
}

function remainderLines(
  { file, reason, linesTaken, linesLeft, firstLeft }: Remainder,
  { colors }: Style,
): string[] {
  const id = harmless(labelOf(file));
  if (reason !== "unmatched")
    return [`${colors.yellow("left")} ${id}: it is ${reason}, so approve it whole or not at all`];
  const rest = linesLeft === 0 ? "differences in CRLF and LF" : counted(linesLeft, "changed line");
  return [
    linesTaken === 0
      ? `${colors.yellow("left")} ${id}: ${rest}`
      : `${colors.green("approved")} ${counted(linesTaken, "line")} of ${id}, and ${colors.yellow("left")} ${rest}`,
    ...indented([
      ...firstLeft.map(({ line, text }) => `line ${line}: ${harmless(text.slice(0, MAX_QUOTED_LENGTH))}`),
      ...(linesLeft > firstLeft.length ? ["…"] : []),
    ]),
  ];
}
