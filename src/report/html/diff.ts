import { lineRangesOf } from "../../core/code/lines";
import { exhibitOf } from "../../core/diff/exhibit";
import type { DiffResult } from "../../workflows/diff";
import { gradeOf, type Difference } from "../../workflows/diff/findings";
import type { MissedCode } from "../../workflows/diff/reach";
import { instabilityOf, notesOf, placeOfProblem, verdictOf } from "../diff-notes";
import { afterwordOf, reachLine } from "../diff-reach";
import { shownOutputs, wholeOutputs } from "../outcomes";
import { pasteable } from "../harmless";
import { showExhibit } from "./exhibit";
import { markup, type Content } from "./markup";
import { pageOf, type Entry, type Origin } from "./page";
import { copyable, crashOf, sentences, wholeOutput } from "./parts";
import { annotatedSource, type Mark } from "./source";

export function diffPage(result: DiffResult, origin: Origin): string {
  const { before, after } = result.trees;
  const differences = result.differences.map((each): Entry => ({
    kind: gradeOf(each) === "caller" ? "differs" : gradeOf(each),
    tone: gradeOf(each) === "caller" ? "bad" : "open",
    name: each.id,
    body: () => [
      evidence(each, `before, in ${before.label}`, `after, in ${after.label}`),
      sentences(afterwordOf(each, origin.style.command)),
    ],
  }));
  const unstable = result.unstable.map((each): Entry => ({
    kind: "unstable",
    tone: "open",
    name: each.id,
    body: () => [sentences([instabilityOf(each, result)]), evidence(each, "one run", "another run")],
  }));
  const problems = result.problems.map((each): Entry => ({
    kind: "crashed",
    tone: "bad",
    name: `${each.id} ${placeOfProblem(each, result)}`,
    body: () => crashOf(each.crash),
  }));
  return pageOf(
    {
      command: "assay diff",
      headline: verdictOf(result),
      notes: sentences([reachLine(result), ...notesOf(result)]),
      entries: [...problems, ...differences, ...unstable, ...result.missedCode.map(neverRun)],
    },
    origin,
  );
}

function evidence(difference: Difference, ...captions: [string, string]): Content {
  const { before, after } = wholeOutputs(difference);
  return [
    markup`<p>Input: ${copyable(pasteable(difference.input))}</p>`,
    showExhibit(exhibitOf(shownOutputs(difference)), captions),
    wholeOutput(before, captions[0]),
    wholeOutput(after, captions[1]),
  ];
}

function neverRun({ file, side, source, lines }: MissedCode): Entry {
  const ranges = lineRangesOf(source);
  const marks = lines
    .flatMap((line) => ranges[line - 1] ?? [])
    .map((range): Mark => ({ ...range, look: "unreached" }));
  return {
    kind: "never run",
    tone: "open",
    name: side === "before" ? `the old ${file}` : file,
    body: () => [
      sentences(["No input ran all of the shaded lines, so they were not compared."]),
      annotatedSource(source, marks),
    ],
  };
}
