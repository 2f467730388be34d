import fs from "node:fs";
import { explainBytes, explainComparison, type Explanation } from "../core/diff/explain";
import type { Detail } from "../core/diff/hunks";
import { Revision } from "../core/diff/revision";
import { UserError } from "../core/errors";
import { textFromBytes, textToBytes } from "../core/lossless-text";
import { decodeApproved } from "../core/saved-text";
import type { Master } from "../core/verdict";
import { discard, isBinary, readIfPresent, writeAtomically } from "./files";
import { inlineMarkOf, setInlineMark, writeInline } from "./inline";
import { ABSENCE, requireSeparate } from "./promote";

/** A received file and its approved file as they were when read, whatever happens to them afterwards. */
export interface Proposal {
  readonly master: Master;
  readonly approved?: Buffer;
  readonly received: Buffer;
  /** Binary output has none. */
  readonly revision?: Revision;
  /** The result is no longer given at all. */
  readonly isAbsent?: boolean;
}

export function readProposal(master: Master): Proposal | undefined {
  const inline = inlineMarkOf(master)?.approved;
  const approved = inline === undefined ? readIfPresent(master.approved) : textToBytes(inline);
  const received = readIfPresent(master.received);
  if (received === undefined) return undefined;
  if (received.equals(ABSENCE)) return { master, approved, received, isAbsent: true };
  if (isBinary(received) || master.received.endsWith(".bin")) return { master, approved, received };
  const after = textFromBytes(received);
  return {
    master,
    approved,
    received,
    revision: new Revision(approved ? decodeApproved(approved, after) : "", after),
  };
}

export function explainProposal({ approved, received, revision }: Proposal, detail: Detail): Explanation {
  if (revision === undefined) return explainBytes(approved ?? new Uint8Array(), received);
  return explainComparison(revision.comparison, revision.comparison.before.length, detail);
}

/** False if the received file has changed since it was read, and so is still pending. */
export function acceptWhole(proposal: Proposal): boolean {
  replaceApproved(proposal, proposal.received);
  return withdraw(proposal);
}

/** The received file stays, for the rest. */
export function acceptPart(proposal: Proposal, text: string): void {
  replaceApproved(proposal, textToBytes(text));
}

/** Removes the received file. False if it has changed since it was read, and so is still pending. */
export function withdraw({ master, received }: Proposal): boolean {
  const isUnchanged = readIfPresent(master.received)?.equals(received) ?? true;
  if (isUnchanged) discard(master.received);
  if (isUnchanged) setInlineMark(master, undefined);
  return isUnchanged;
}

function replaceApproved({ master, approved, isAbsent }: Proposal, contents: Buffer): void {
  requireSeparate(master);
  const mark = inlineMarkOf(master);
  if (mark) return writeInline(master, mark, contents);
  const current = readIfPresent(master.approved);
  if (current !== undefined && !(approved && current.equals(approved))) {
    throw new UserError(
      `${master.approved} has changed since it was read, so it was left alone. Review it again.`,
    );
  }
  if (isAbsent) fs.rmSync(master.approved, { force: true });
  else writeAtomically(master.approved, contents);
}
