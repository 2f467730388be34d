import type { Block } from "../core/diff/line-diff";
import type { Revision } from "../core/diff/revision";
import { acceptPart, acceptWhole, readProposal, withdraw, type Proposal } from "../store/proposal";
import type { FoundFile } from "../suites/found-files";

export type Decision = "approve" | "reject" | "skip" | "hunks" | "quit";
export type HunkDecision = "take" | "leave" | "done" | "quit";

/** `superseded`: a newer received file appeared meanwhile, and is still pending. */
export type Resolution = "approved" | "partly approved" | "rejected" | "skipped" | "superseded";

/** Whoever makes the decisions. */
export interface Reviewer {
  decide(file: FoundFile, proposal: Proposal, index: number): Promise<Decision>;
  decideHunk(revision: Revision, block: Block, index: number): Promise<HunkDecision>;
  learn(resolution: Resolution): void;
}

/** Puts each pending change before the reviewer, and returns what became of each. */
export async function review(pending: readonly FoundFile[], reviewer: Reviewer): Promise<Resolution[]> {
  const resolutions = pending.map((): Resolution => "skipped");
  for (const [index, file] of pending.entries()) {
    const proposal = readProposal(file);
    if (proposal === undefined) continue;
    const decision = await reviewer.decide(file, proposal, index);
    const { resolution, hasQuit } =
      decision === "hunks"
        ? await reviewHunks(proposal, reviewer)
        : { resolution: carryOut(decision, proposal), hasQuit: decision === "quit" };
    resolutions[index] = resolution;
    reviewer.learn(resolution);
    if (hasQuit) break;
  }
  return resolutions;
}

function carryOut(decision: Decision, proposal: Proposal): Resolution {
  if (decision === "approve") return acceptWhole(proposal) ? "approved" : "superseded";
  if (decision === "reject") return withdraw(proposal) ? "rejected" : "superseded";
  return "skipped";
}

async function reviewHunks(
  proposal: Proposal,
  reviewer: Reviewer,
): Promise<{ resolution: Resolution; hasQuit: boolean }> {
  const { revision } = proposal;
  if (revision === undefined) return { resolution: "skipped", hasQuit: false };
  const { blocks } = revision.comparison;
  const taken = new Set<Block>();
  let decision: HunkDecision = "done";
  for (const [index, block] of blocks.entries()) {
    decision = await reviewer.decideHunk(revision, block, index);
    if (decision === "take") taken.add(block);
    else if (decision !== "leave") break;
  }

  const hasQuit = decision === "quit";
  if (taken.size === 0) return { resolution: "skipped", hasQuit };
  if (taken.size === blocks.length) return { resolution: carryOut("approve", proposal), hasQuit };
  acceptPart(
    proposal,
    revision.taking(({ block }) => taken.has(block)),
  );
  return { resolution: "partly approved", hasQuit };
}
