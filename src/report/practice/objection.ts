import { explainOutputs } from "../../core/diff/exhibit";
import type { Findings } from "../../workflows/diff/findings";
import type { Objection } from "../../workflows/practice/objections";
import type { Progress } from "../../workflows/practice/progress";
import { checkReport } from "../check";
import { findingsBlocks } from "../diff";
import { differenceLines } from "../difference";
import { shownOutputs } from "../outcomes";
import { survivorLines } from "../strength";
import { commandLine, type Style } from "../style";
import { bounded, counted, paragraphs } from "../wording";
import { harmless } from "../harmless";
import { adviceIn, wayBack } from "./advice";

const MAX_SHOWN = 3;

interface Explained {
  readonly evidence?: readonly (readonly string[])[];
  readonly reason: string;
  readonly advice?: readonly string[];
}

export function objectionReport(objection: Objection, progress: Progress, style: Style): string {
  const { evidence = [], reason, advice = [] } = explained(objection, progress, style);
  return paragraphs(...evidence, [
    style.colors.red(`Not yet: ${reason}`),
    ...advice,
    `STEP.md has the task. For a hint: ${commandLine(style, "practice", "hint")}`,
  ]);
}

function explained(objection: Objection, progress: Progress, style: Style): Explained {
  const practice = (word: string): string => commandLine(style, "practice", word);
  switch (objection.kind) {
    case "unchanged":
      return {
        reason: "the code is as it was when the step began. Comments, types, quotes and layout do not count.",
      };
    case "changed too early":
      return {
        reason: "the code has changed, and it must be pinned first.",
        advice: [
          `To undo that, and keep your cases: ${commandLine({ ...style, command: "git" }, "restore", progress.markdown === undefined ? "src" : ".")}`,
          ...wayBack(style).slice(1),
        ],
      };
    case "no cases":
      return {
        reason: "there are no cases yet.",
        advice: [`To start some: ${commandLine(style, "init", "FILE")}`],
      };
    case "no test of your own":
      return {
        reason: "add an example of your own that fails on the code with which this step began.",
        advice: [`If that code met the step already, no test can fail on it: ${practice("skip")}`],
      };
    case "type errors":
      return {
        evidence: [bounded(objection.lines.map(harmless), 10)],
        reason: "the code has type errors.",
        advice: wayBack(style),
      };
    case "tests altered":
      return {
        evidence: [objection.lines],
        reason: "these supplied tests are gone, or have other answers.",
        advice: [`To get them back: ${practice("restore")}`],
      };
    case "not green": {
      const report = checkReport(objection.check, style, {
        advise: (failures) => adviceIn(progress, failures, style),
      });
      return {
        evidence: [[report.trimEnd()]],
        reason: `${progress.markdown === undefined ? "the code is right, but " : ""}the golden masters are not green.`,
      };
    }
    case "holes": {
      const holes = objection.strength.survivors.filter(({ hole }) => hole);
      const distinct = [
        ...new Map(holes.toReversed().map((each) => [each.hole?.input, each])).values(),
      ].reverse();
      return {
        evidence: [distinct.slice(0, MAX_SHOWN).flatMap((each) => survivorLines(each, progress.root, style))],
        reason: `your cases would miss ${counted(holes.length, "small change")} to the code, such as ${holes.length === 1 ? "this" : "these"}.`,
        advice: [`Add each input above as an example. To look for more: ${commandLine(style, "strength")}`],
      };
    }
    case "experiment failed": {
      const { before } = objection.outcomes;
      return before.kind === "crashed" || before.status !== "succeeded"
        ? {
            reason: "the code could not be called as STEP.md says that the cases call it.",
            advice: wayBack(style),
          }
        : {
            evidence: [differenceLines(explainOutputs(shownOutputs(objection.outcomes)), style)],
            reason: objection.failure,
          };
    }
    case "behaviour changed":
      return {
        ...differences(
          objection.diff,
          ["the step's start", "the working tree"],
          "a refactoring keeps behaviour, and this has changed it.",
          style,
        ),
        advice: wayBack(style),
      };
    case "not as required": {
      const isRefactoring = progress.exercise.steps[progress.step]?.kind === "refactoring";
      const [{ id } = { id: undefined }] = objection.diff.differences;
      const advice = isRefactoring
        ? wayBack(style)
        : id === undefined
          ? []
          : [`To make it a test, add that input to the examples in ${id}.cases.ts.`];
      return {
        ...differences(
          objection.diff,
          ["the rules", "your code"],
          "the code does not follow the step's rules.",
          style,
        ),
        advice,
      };
    }
  }
}

function differences(
  diff: Findings,
  [before, after]: readonly [string, string],
  reason: string,
  style: Style,
): Explained {
  const trees = { before: { label: before }, after: { label: after } };
  const shown = { ...diff, differences: diff.differences.slice(0, MAX_SHOWN), trees };
  return {
    evidence: findingsBlocks(shown, style, ["expected", "actual"]),
    reason: diff.problems.length > 0 ? "the code does not run." : reason,
  };
}
