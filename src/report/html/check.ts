import path from "node:path";
import { exhibitOf } from "../../core/diff/exhibit";
import type { CaseResult, Mismatch } from "../../core/verdict";
import { outputsOf } from "../../store/judge";
import type { CheckResult } from "../../workflows/check";
import { nextSteps, orphanSentence } from "../case";
import { failuresFirst, markLines, tally, unclaimedLines } from "../check";
import { describeNote } from "../notes";
import { PLAIN } from "../style";
import { showExhibit } from "./exhibit";
import type { Content } from "./markup";
import { crashOf, pageOf, sentences, type Entry } from "./page";

const TONES = { same: "good", changed: "bad", crashed: "bad", new: "open", orphaned: "open" } as const;
/** Later failures get the short diff, so that the page stays small enough to open. */
const MAX_IN_FULL = 100;

export function checkPage(result: CheckResult): string {
  const { root, cases } = result;
  return pageOf({
    command: "assay check",
    headline: tally(cases),
    notes: [...markLines(cases), ...unclaimedLines(result), ...nextSteps(cases, PLAIN)],
    entries: failuresFirst(cases).map((each, index) => entryFor(each, root, index < MAX_IN_FULL)),
  });
}

function entryFor(
  { id, verdict, crash, orphan, mismatches, stack = [], notes = [] }: CaseResult,
  root: string,
  isInFull: boolean,
): Entry {
  const body = [
    crash && crashOf(crash),
    orphan && sentences([orphanSentence(root, orphan)]),
    mismatches.map((mismatch) => showMismatch(mismatch, isInFull)),
    sentences(notes.map(describeNote)),
    stack.length === 0 ? undefined : crashOf({ kind: "crashed", reason: "It threw:", stack }),
  ];
  return { kind: verdict, tone: TONES[verdict], name: id, body: verdict === "same" ? undefined : body };
}

function showMismatch(mismatch: Mismatch, isInFull: boolean): Content {
  const { master, verdict, explanation } = mismatch;
  const outputs = isInFull ? outputsOf(mismatch) : undefined;
  const captions = [path.basename(master.approved), path.basename(master.received)] as const;
  return showExhibit(outputs ? exhibitOf(outputs) : { explanation }, captions, verdict === "new");
}
