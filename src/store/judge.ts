import type { Both } from "../core/both";
import { areEqual, asCompared } from "../core/compare";
import { messageOf } from "../core/errors";
import { asBuffer, textFromBytes, textToBytes } from "../core/lossless-text";
import type { Leniency, Output } from "../core/outputs";
import { decodeApproved } from "../core/saved-text";
import type { Master, Mismatch } from "../core/verdict";
import { discard, readIfPresent, writeAtomically } from "./files";
import { ABSENCE } from "./promote";

const NOTHING: Output = { kind: "text", text: "" };

/** Compares an output with its approved file, and leaves a received file only if they differ. */
export function judge(master: Master, output: Output, leniency?: Leniency): Mismatch | undefined {
  const received = output.kind === "text" ? textToBytes(output.text) : asBuffer(output.bytes);
  const approved = readIfPresent(master.approved);
  if (approved?.equals(received)) return void discard(master.received);
  const compared = besideApproved(master, approved, output, leniency);
  if (approved !== undefined && areEqual(compared)) return void discard(master.received);
  return { ...mismatchOf(master, compared, received), verdict: approved ? "changed" : "new", leniency };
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
  return besideApproved(master, readIfPresent(master.approved), isAbsent ? NOTHING : output, leniency);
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
