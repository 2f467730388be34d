import { labelOf, pendingReport } from "../report/approve";
import { resolutionLine, hunkReport, proposalReport, question, reviewReport } from "../report/review";
import type { Style } from "../report/style";
import { diffToolNamed, type DiffTool } from "../store/diff-tools";
import type { FoundFile } from "../suites/found-files";
import { scopeOf } from "../suites/scope";
import { pendingIn } from "../workflows/pending";
import { review, type Decision, type HunkDecision, type Reviewer } from "../workflows/review";
import { showIn } from "./diff-tool";
import { openKeyboard, type Keyboard } from "./keys";
import { EXIT, print, terminalStyle } from "./terminal";

const WHOLE_KEYS: Record<string, Decision> = { a: "approve", r: "reject", s: "skip", q: "quit" };
const FILE_KEYS: Record<string, Decision> = { a: "approve", r: "reject", s: "skip", h: "hunks", q: "quit" };
const HUNK_KEYS: Record<string, HunkDecision> = { y: "take", n: "leave", d: "done", q: "quit" };

export async function run(words: string[], flags: { readonly tool?: string }): Promise<void> {
  const tool = flags.tool === undefined ? undefined : diffToolNamed(flags.tool);
  const pending = pendingIn(scopeOf({ root: process.cwd() }, words));
  const style = terminalStyle();
  if (pending.length === 0 || !process.stdin.isTTY || !process.stdout.isTTY) {
    print(pendingReport(pending, style));
    process.exitCode = pending.length === 0 ? EXIT.same : EXIT.differs;
    return;
  }

  const keyboard = openKeyboard();
  const resolutions = await reviewAt(keyboard, pending, tool).finally(() => keyboard.close());
  print(reviewReport(resolutions, style));
  process.exitCode = resolutions.every((resolution) => resolution === "approved") ? EXIT.same : EXIT.differs;
}

export function reviewAt(
  keyboard: Keyboard,
  pending: readonly FoundFile[],
  tool?: DiffTool,
): ReturnType<typeof review> {
  return review(pending, reviewerAt(keyboard, pending.length, terminalStyle(), tool));
}

function reviewerAt(keyboard: Keyboard, total: number, style: Style, tool?: DiffTool): Reviewer {
  async function ask<Answer extends string>(
    lead: string,
    keys: Record<string, Answer>,
  ): Promise<Answer | "quit"> {
    print(question(lead, keys, style));
    const key = await keyboard.oneOf(Object.keys(keys));
    print(`${key ?? ""}\n`);
    return keys[key ?? ""] ?? "quit";
  }

  return {
    decide(file, proposal, index) {
      if (tool) keyboard.lend(() => showIn(tool, proposal));
      print(proposalReport(labelOf(file), proposal, `[${index + 1}/${total}]`, style, tool === undefined));
      return ask("", proposal.revision && proposal.approved ? FILE_KEYS : WHOLE_KEYS);
    },
    decideHunk(revision, block, index) {
      print(`\n${hunkReport(revision, block, style)}`);
      return ask(`Hunk ${index + 1}/${revision.comparison.blocks.length}: `, HUNK_KEYS);
    },
    learn: (resolution) => print(`${resolutionLine(resolution, style)}\n\n`),
  };
}
