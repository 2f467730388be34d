import fs from "node:fs";
import type { Both } from "../core/both";
import { areEqual, asCompared } from "../core/compare";
import { messageOf } from "../core/errors";
import { asBuffer, textFromBytes, textToBytes } from "../core/lossless-text";
import type { Leniency, Output } from "../core/outputs";
import { decodeApproved } from "../core/saved-text";
import type { Master, Mismatch } from "../core/verdict";
import { discard, readIfPresent, writeAtomically } from "./files";
import { ABSENCE, requireSeparate } from "./promote";

const NOTHING: Output = { kind: "text", text: "" };

/** Compares an output with its approved file, and leaves a received file only if they differ. */
export function judge(master: Master, output: Output, leniency?: Leniency): Mismatch | undefined {
  requireSeparate(master);
  const received = output.kind === "text" ? textToBytes(output.text) : asBuffer(output.bytes);
  const approved = readApproved(master);
  if (approved?.equals(received)) return void discard(master.received);
  const compared = besideApproved(master, approved, output, leniency);
  if (approved !== undefined && areEqual(compared)) return void discard(master.received);
  return { ...mismatchOf(master, compared, received), verdict: approved ? "changed" : "new", leniency };
}

/** Whether the approved file would pass this output. Nothing is written. */
export function wouldPass(master: Master, output: Output, leniency?: Leniency): boolean {
  const approved = readApproved(master);
  return approved !== undefined && areEqual(besideApproved(master, approved, output, leniency));
}

/** Whether an output that has passed would not have without its tolerance. */
export function needsTolerance(master: Master, output: Output, leniency: Leniency = {}): boolean {
  return (
    leniency.tolerance !== undefined && !wouldPass(master, output, { ...leniency, tolerance: undefined })
  );
}

/** Whether an output passes only because its approved file's first character is taken for an editor's. */
export function lacksOnlyMark({ approved }: Master, output: Output): boolean {
  if (output.kind === "bytes" || output.text.startsWith("\ufeff")) return false;
  // Most masters are as long as their output, and need not be read again.
  const isLonger = fs.statSync(approved).size > Buffer.byteLength(output.text);
  return isLonger && readIfPresent(approved)?.toString("hex", 0, 3) === "efbbbf";
}

/** An output did not come, which is a mismatch if it has an approved file. */
export function judgeAbsence(master: Master): Mismatch | undefined {
  const approved = readIfPresent(master.approved);
  if (approved === undefined) return undefined;
  return { ...mismatchOf(master, besideApproved(master, approved, NOTHING), ABSENCE), isAbsent: true };
}

/** Reads a mismatch's two files again, if the received one could be written. */
export function outputsOf({ master, explanation, leniency, isAbsent }: Mismatch): Both<Output> | undefined {
  const bytes = readIfPresent(master.received);
  if (bytes === undefined) return undefined;
  const output: Output =
    explanation.kind === "bytes" ? { kind: "bytes", bytes } : { kind: "text", text: textFromBytes(bytes) };
  return besideApproved(master, readApproved(master), isAbsent ? NOTHING : output, leniency);
}

function readApproved({ approved, inline }: Master): Buffer | undefined {
  if (inline === undefined) return readIfPresent(approved);
  return inline.text === undefined ? undefined : textToBytes(inline.text);
}

function besideApproved(
  { name = "" }: Master,
  bytes: Buffer = Buffer.alloc(0),
  after: Output,
  leniency?: Leniency,
): Both<Output> {
  const before: Output =
    after.kind === "bytes"
      ? { kind: "bytes", bytes }
      : { kind: "text", text: decodeApproved(bytes, after.text) };
  return asCompared(name, { before, after }, leniency);
}

function mismatchOf(master: Master, compared: Both<Output>, received: Buffer): Mismatch {
  // A passing run is spared the loading of this.
  const { explainOutputs } = require("../core/diff/exhibit") as typeof import("../core/diff/exhibit");
  const [explanation, unsaved] = [explainOutputs(compared), save(master, received)];
  return { master, verdict: "changed", explanation, unsaved };
}

function save(master: Master, received: Buffer): string | undefined {
  try {
    writeAtomically(master.received, received);
    return undefined;
  } catch (error) {
    // An older received file would be approved in this one's place.
    discard(master.received);
    return messageOf(error);
  }
}
