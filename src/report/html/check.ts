import path from "node:path";
import type { Both } from "../../core/both";
import { exhibitOf } from "../../core/diff/exhibit";
import type { Explanation } from "../../core/diff/explain";
import { IN_FULL } from "../../core/diff/hunks";
import type { Output } from "../../core/outputs";
import { relativeName } from "../../core/paths";
import type { CaseResult, Mismatch } from "../../core/verdict";
import { outputsOf } from "../../store/judge";
import type { CheckResult } from "../../workflows/check";
import { filterFor, orphanSentence, stepsAfter, stepsFor, unsavedSentence } from "../case";
import { failuresFirst, markLines, missingLines, tally, upgradeLines } from "../check";
import { describeNote } from "../notes";
import { mayAdviseApproving } from "../next-steps";
import type { Style } from "../style";
import { counted } from "../wording";
import { NO_LONGER_PRODUCED } from "../summary";
import { showExhibit } from "./exhibit";
import { markup, type Content } from "./markup";
import { pageOf, type Entry, type Origin } from "./page";
import { commands, crashOf, folded, preformatted, sentences, warnings, wholeOutput } from "./parts";

const TONES = { same: "good", changed: "bad", crashed: "bad", new: "open", orphaned: "open" } as const;
/** The characters of markup after which failures get the short diff, so that the page can still be opened. */
const MAX_IN_FULL = 150_000_000;

export function checkPage(result: CheckResult, origin: Origin): string {
  const { root, cases, unclaimed } = result;
  const fromCi = {
    advice: "Approving takes the received files on your own machine. If this page is from CI, first",
    words: ["check"],
  };
  const mayApprove = mayAdviseApproving();
  const hasPending = mayApprove && cases.some(({ mismatches }) => mismatches.length > 0);
  const notes = [
    sentences([...markLines(cases), ...missingLines(result), ...upgradeLines(result, origin.style)]),
    unclaimed.length === 0
      ? undefined
      : folded(
          `No cases file or test file claims ${counted(unclaimed.length, "approved file")}`,
          preformatted(unclaimed.map((file) => relativeName(root, file))),
        ),
    commands([...(hasPending ? [fromCi] : []), ...stepsAfter(cases, result.filters)], origin.style),
  ];
  let room = MAX_IN_FULL;
  const show = (mismatch: Mismatch): Content => {
    const shown = markup`${showMismatch(mismatch, room > 0)}`;
    room -= shown.source.length;
    return shown;
  };
  const entries = failuresFirst(cases).map((each) => ({
    ...entryFor(each, root, origin.style, show),
    ...(!mayApprove && { choice: undefined }),
  }));
  return pageOf({ command: "assay check", headline: tally(cases), notes, entries }, origin);
}

function entryFor(
  result: CaseResult,
  root: string,
  style: Style,
  show: (mismatch: Mismatch) => Content,
): Entry {
  const { id, verdict, crash, orphan, mismatches, stack = [], notes = [] } = result;
  const body = (): Content => [
    crash && crashOf(crash),
    orphan && sentences([orphanSentence(root, orphan)]),
    mismatches.map(show),
    sentences(notes.map(describeNote)),
    stack.length === 0 ? undefined : crashOf({ kind: "crashed", reason: "It threw:", stack }),
    commands(stepsFor(result), style),
  ];
  return {
    kind: verdict,
    tone: TONES[verdict],
    name: id,
    files: [orphan ?? [], ...mismatches.map(({ master }) => [master.approved, master.received])]
      .flat()
      .map((file) => relativeName(root, file)),
    choice: mismatches.length > 0 ? filterFor(id) : undefined,
    body: verdict === "same" ? undefined : body,
  };
}

function showMismatch(mismatch: Mismatch, isInFull: boolean): Content {
  const { master, verdict, explanation, isAbsent, unsaved } = mismatch;
  const outputs = isInFull ? outputsOf(mismatch) : undefined;
  const captions = [path.basename(master.approved), path.basename(master.received)] as const;
  const cautions = [
    ...(isAbsent ? [`${captions[0]}: ${NO_LONGER_PRODUCED}`] : []),
    ...(unsaved === undefined ? [] : [unsavedSentence(unsaved)]),
    ...(isInFull
      ? []
      : [
          "The page is full, so this entry has the short diff and no pictures. Check this case alone to see all of it.",
        ]),
  ];
  const exhibit = outputs ? exhibitOf(outputs) : { explanation };
  const [before, after] =
    outputs && isCut(exhibit.explanation, outputs) ? [outputs.before, outputs.after] : [];
  return [
    warnings(cautions),
    showExhibit(exhibit, captions, verdict === "new"),
    before && verdict !== "new" ? wholeOutput(before, captions[0]) : undefined,
    after && wholeOutput(after, captions[1]),
  ];
}

/** Whether the table lacks some of the changed lines, or some part of a line. */
function isCut(explanation: Explanation, outputs: Both<Output>): boolean {
  const hasLongLine = (output: Output): boolean =>
    output.kind === "text" && output.text.split("\n").some(({ length }) => length > IN_FULL.width);
  return explanation.kind === "text" && (!explanation.isComplete || Object.values(outputs).some(hasLongLine));
}
