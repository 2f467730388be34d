import type { Exercise } from "../practice/exercise";
import type { Objection } from "../workflows/practice/next";
import type { Progress } from "../workflows/practice/progress";
import { checkReport } from "./check";
import { findingsBlocks } from "./diff";
import { commandLine, indented, paragraphs, type Style } from "./style";

const MAX_DIFFERENCES = 3;

export function katasReport(
  katas: readonly (readonly [name: string, exercise: Exercise])[],
  style: Style,
): string {
  return paragraphs(
    indented(katas.map(([name, { summary }]) => `${style.colors.bold(name.padEnd(15))}${summary}`)),
    [`To start one: ${commandLine(style, "practice", "gilded-rose")}`],
  );
}

/** `folder` is where the project is, as seen from where the user stands. */
export function startReport(progress: Progress, folder: string, style: Style): string {
  const goThere = folder === "" ? [] : [`First: ${commandLine({ ...style, command: "cd" }, folder)}`];
  return `${paragraphs([`${progress.exercise.title} is ready. Its README says how to work.`, ...goThere])}\n${stepReport(progress, style)}`;
}

export function stepReport({ exercise: { steps }, step }: Progress, style: Style): string {
  const current = steps[step];
  if (current === undefined)
    return paragraphs(["The exercise is finished. `git log` shows the way that you took."]);
  return paragraphs(
    [style.colors.bold(`Step ${step + 1} of ${steps.length}: ${current.title}`)],
    current.brief.trim().split("\n"),
    [`When it is done: ${commandLine(style, "practice", "next")}`],
  );
}

export function advanceReport(progress: Progress, style: Style): string {
  const met = style.colors.green(`Step ${progress.step + 1} is met, and committed.`);
  return `${met}\n\n${stepReport({ ...progress, step: progress.step + 1 }, style)}`;
}

export function objectionReport(objection: Objection, style: Style): string {
  const notYet = (reason: string): string[] => [
    style.colors.red(`Not yet: ${reason}`),
    `STEP.md has the task. When it is done: ${commandLine(style, "practice", "next")}`,
  ];
  if (objection.kind === "unchanged") return paragraphs(notYet("the code is as it was when the step began."));
  if (objection.kind === "not green") {
    return `${checkReport(objection.check, style)}\n${paragraphs(notYet("the code is right, but the golden masters are not green."))}`;
  }
  const { diff } = objection;
  const reason =
    diff.problems.length > 0
      ? "the code does not run."
      : objection.kind === "behaviour changed"
        ? "a refactoring keeps behaviour, and this has changed it."
        : "the code does not follow the step's rules.";
  const trees =
    objection.kind === "behaviour changed"
      ? { before: { label: "the step's start" }, after: { label: "the working tree" } }
      : { before: { label: "the rules" }, after: { label: "your code" } };
  const shown = { ...diff, differences: diff.differences.slice(0, MAX_DIFFERENCES), trees };
  return paragraphs(...findingsBlocks(shown, style, ["expected", "actual"]), notYet(reason));
}
