import type { Both } from "../../core/both";
import type { Design } from "../../core/code/design";
import type { Exercise, Step } from "../../practice/exercise";
import type { Difference } from "../../workflows/diff/findings";
import type { Skipped } from "../../workflows/practice/moves";
import type { Progress } from "../../workflows/practice/progress";
import type { Started } from "../../workflows/practice/start";
import { harmless, pasteable } from "../harmless";
import { commandLine, type Style } from "../style";
import { abridged, indented, paragraphs } from "../wording";
import { reflowed, wrapped } from "./wrap";

const MEASURES: Record<keyof Design, string> = {
  deepestNesting: "Deepest nesting",
  longestFunction: "Longest function",
  cognitiveComplexity: "Cognitive complexity",
  repeatedLines: "Repeated lines",
};

export function katasReport(
  katas: readonly (readonly [name: string, exercise: Exercise])[],
  style: Style,
): string {
  return paragraphs(
    indented(katas.map(([name, { summary }]) => `${style.colors.bold(name.padEnd(15))}${summary}`)),
    [
      `To start one: ${commandLine(style, "practice", "gilded-rose")}`,
      `To write its golden masters yourself: ${commandLine(style, "practice", "gilded-rose", "--untested")}`,
      `To make one from your own code: ${commandLine(style, "practice", "FOLDER")}`,
    ],
  );
}

/** `folder` is where the project is, as seen from where the user stands. */
export function startReport({ progress, leftBehind }: Started, folder: string, style: Style): string {
  const guide = progress.markdown === undefined ? "README" : "PRACTICE.md";
  const ready = paragraphs(
    leftBehind.length === 0
      ? []
      : [harmless(`Not copied, as private or ignored by git: ${abridged(leftBehind).join(", ")}`)],
    [
      `${progress.exercise.title} is ready. Its ${guide} says how to work.`,
      ...(folder === "" ? [] : [`First: ${commandLine({ ...style, command: "cd" }, folder)}`]),
    ],
  );
  return `${ready}\n${stepReport(progress, style)}`;
}

export function stepReport(
  { exercise: { steps }, step }: Progress,
  style: Style,
  design?: Both<Design>,
): string {
  const current = steps[step];
  if (current === undefined)
    return paragraphs(["The exercise is finished. `git log` shows the way that you took."]);
  return paragraphs(
    [style.colors.bold(`Step ${step + 1} of ${steps.length}: ${current.title}`)],
    reflowed(current.brief),
    designLines(design),
    [
      `If you are stuck: ${commandLine(style, "practice", "hint")}`,
      `When it is done: ${commandLine(style, "practice", "next")}`,
    ],
  );
}

export function advanceReport(
  progress: Progress,
  { kind, questions }: Step,
  { design, excused }: { design?: Both<Design>; excused: readonly Difference[] },
  style: Style,
): string {
  const met = paragraphs(
    [style.colors.green(`Step ${progress.step + 1} is met, and committed.`)],
    excused.length === 0
      ? []
      : [
          "These differ too, but no caller would meet them:",
          ...indented(excused.map(({ input }) => pasteable(input))),
        ],
    designLines(kind === "pinning" ? undefined : design),
    [
      ...(Object.keys(questions).length > 0 ? ["To discuss:"] : []),
      ...Object.entries(questions).flatMap(([topic, question]) => wrapped(`- ${topic}: ${question}`, "  ")),
    ],
  );
  return `${met}\n${stepReport({ ...progress, step: progress.step + 1 }, style)}`;
}

export function hintReport(given: readonly string[], { hints }: Step, style: Style): string {
  return paragraphs(
    given.flatMap((hint, index) => wrapped(`Hint ${index + 1} of ${hints.length}: ${hint}`, "  ")),
    [
      given.length < hints.length
        ? `For a plainer one: ${commandLine(style, "practice", "hint")}`
        : `${hints.length > 0 ? "That was the last" : "This step has no hints"}. To start the step again: ${commandLine(style, "practice", "back")}`,
    ],
  );
}

export function backReport({ step }: Progress, branch: string | undefined, style: Style): string {
  return paragraphs([`You are at the start of step ${step + 1}.`, ...keptLines(branch, style)]);
}

export function skipReport(progress: Progress, { branch, wasGiven }: Skipped, style: Style): string {
  const heading = `Step ${progress.step + 1} is skipped${wasGiven ? ", and the project now has a solution of ours to it" : ""}.`;
  return `${paragraphs([heading, ...keptLines(branch, style)])}\n${stepReport({ ...progress, step: progress.step + 1 }, style)}`;
}

export function restoreReport(files: readonly string[]): string {
  return paragraphs(
    files.length === 0
      ? ["No supplied test is missing or altered."]
      : files.map((file) => `Restored ${file}`),
  );
}

function keptLines(branch: string | undefined, style: Style): string[] {
  if (branch === undefined) return [];
  return [
    `Your work is kept on the branch ${branch}. To have it again: ${commandLine({ ...style, command: "git" }, "restore", "--source", branch, ".")}`,
  ];
}

function designLines(design: Both<Design> | undefined): string[] {
  if (design === undefined) return [];
  const row = (name: string, before: unknown, now: unknown): string =>
    `${name.padEnd(22)}${String(before).padStart(6)}${String(now).padStart(6)}`;
  const names = Object.keys(MEASURES) as (keyof Design)[];
  return [
    row("Design, in this step", "before", "now"),
    ...names.map((name) => row(MEASURES[name], design.before[name], design.after[name])),
  ];
}
