import { exhibitOf } from "../../core/diff/exhibit";
import type { DiffResult } from "../../workflows/diff";
import type { Difference } from "../../workflows/diff/findings";
import { instabilityOf, notesOf, placeOfProblem, verdictOf } from "../diff-notes";
import { afterwordOf, reachLine } from "../diff-reach";
import { shownOutputs } from "../outcomes";
import { pasteable } from "../style";
import { showExhibit } from "./exhibit";
import { markup, type Content } from "./markup";
import { crashOf, pageOf, sentences, type Entry } from "./page";

export function diffPage(result: DiffResult): string {
  const { before, after } = result.trees;
  const differences = result.differences.map((each): Entry => ({
    kind: "differs",
    tone: "bad",
    name: each.id,
    body: [
      evidence(each, `before, in ${before.label}`, `after, in ${after.label}`),
      sentences(afterwordOf(each, "assay")),
    ],
  }));
  const unstable = result.unstable.map((each): Entry => ({
    kind: "unstable",
    tone: "open",
    name: each.id,
    body: [sentences([instabilityOf(each, result)]), evidence(each, "one run", "another run")],
  }));
  const problems = result.problems.map((each): Entry => ({
    kind: "crashed",
    tone: "bad",
    name: `${each.id} ${placeOfProblem(each, result)}`,
    body: crashOf(each.crash),
  }));
  return pageOf({
    command: "assay diff",
    headline: verdictOf(result),
    notes: [reachLine(result), ...notesOf(result)],
    entries: [...problems, ...differences, ...unstable],
  });
}

function evidence(difference: Difference, ...captions: [string, string]): Content {
  return [
    markup`<p>Input: <code>${pasteable(difference.input)}</code></p>`,
    showExhibit(exhibitOf(shownOutputs(difference)), captions),
  ];
}
