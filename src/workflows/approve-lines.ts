import type { LineChange } from "../core/diff/revision";
import { acceptPart, acceptWhole, readProposal } from "../store/proposal";
import type { FoundFile } from "../suites/found-files";
import { Refusal } from "./refusal";

const MAX_QUOTED = 3;

/** A file that `--only` did not approve whole. */
export interface Remainder {
  readonly file: FoundFile;
  readonly reason: "unmatched" | "new" | "binary" | "gone";
  readonly linesTaken: number;
  readonly linesLeft: number;
  readonly firstLeft: readonly { line: number; text: string }[];
}

/** Takes the changed lines that match, in their old or their new form. */
export function approveLines(
  pending: readonly FoundFile[],
  pattern: RegExp,
): { approved: FoundFile[]; left: Remainder[] } {
  const left = pending.flatMap((file) => takeMatching(file, pattern) ?? []);
  if (
    pending.length > 0 &&
    left.length === pending.length &&
    left.every(({ linesTaken }) => linesTaken === 0)
  ) {
    throw new Refusal({ kind: "no line matches", pattern });
  }
  const unfinished = new Set(left.map(({ file }) => file));
  return { approved: pending.filter((file) => !unfinished.has(file)), left };
}

function takeMatching(file: FoundFile, pattern: RegExp): Remainder | undefined {
  const proposal = readProposal(file);
  const untouched = { file, linesTaken: 0, linesLeft: 0, firstLeft: [] };
  if (proposal?.revision === undefined)
    return { ...untouched, reason: proposal?.isAbsent ? "gone" : "binary" };
  const matches = ({ texts }: LineChange): boolean => texts.some((text) => pattern.test(text));
  const changes = [...proposal.revision.changes()];
  const rest = changes.filter((change) => !matches(change));
  const linesTaken = changes.length - rest.length;
  if (rest.length === 0 && linesTaken > 0 && !proposal.revision.hidesLineEnds)
    return void acceptWhole(proposal);
  // Part of a first output is no golden master.
  if (proposal.approved === undefined) return { ...untouched, reason: "new" };

  if (linesTaken > 0) acceptPart(proposal, proposal.revision.taking(matches));
  const firstLeft = rest
    .slice(0, MAX_QUOTED)
    .map(({ block, after, texts }) => ({ line: (after ?? block.afterStart) + 1, text: texts.at(-1) ?? "" }));
  return { file, reason: "unmatched", linesTaken, linesLeft: rest.length, firstLeft };
}
