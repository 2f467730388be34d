import { exhibitOf } from "../../core/diff/exhibit";
import type { Output } from "../../core/outputs";
import type { DiffResult } from "../../workflows/diff";
import { gradeOf, type Difference } from "../../workflows/diff/findings";
import { instabilityOf, notesOf, placeOfProblem, verdictOf } from "../diff-notes";
import { afterwordOf, reachLine } from "../diff-reach";
import { shownOutputs, wholeOutputs } from "../outcomes";
import { pasteable } from "../harmless";
import { showExhibit } from "./exhibit";
import { markup, type Content } from "./markup";
import { pageOf, type Entry, type Origin } from "./page";
import { copyable, crashOf, folded, preformatted, sentences } from "./parts";

const MAX_WHOLE = 1_000_000;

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
      entries: [...problems, ...differences, ...unstable],
    },
    origin,
  );
}

function evidence(difference: Difference, ...captions: [string, string]): Content {
  const { before, after } = wholeOutputs(difference);
  return [
    markup`<p>Input: ${copyable(pasteable(difference.input))}</p>`,
    showExhibit(exhibitOf(shownOutputs(difference)), captions),
    whole(before, captions[0]),
    whole(after, captions[1]),
  ];
}

function whole(output: Output, caption: string): Content {
  if (output.kind === "bytes") return undefined;
  const rest = output.text.length > MAX_WHOLE ? sentences(["… and more, which --json gives"]) : undefined;
  return folded(`The whole output: ${caption}`, [
    preformatted(output.text.slice(0, MAX_WHOLE).split("\n")),
    rest,
  ]);
}
