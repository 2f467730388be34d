import type { Compared } from "../core/diff/outcomes";
import { messageOf } from "../core/errors";
import { asBuffer, textToBytes } from "../core/lossless-text";
import type { Output } from "../core/outcome";
import { decodeApproved, withUnixLineEnds } from "../core/saved-text";
import type { Master, Mismatch } from "../core/verdict";
import { approves } from "./approvals-adapter";
import { discard, readIfPresent, writeAtomically } from "./files";
import { ABSENCE } from "./promote";

interface Standard {
  readonly exactLineEndings?: boolean;
  /** Gather what the HTML page shows, too. */
  readonly forPage?: boolean;
  /** Takes out of both texts what is not to be compared. The received file is kept whole. */
  readonly sift?: (approved: string, received: string) => [string, string];
}

/** Compares an output with its approved file, and leaves a received file only if they differ. */
export function judge(master: Master, output: Output, standard: Standard = {}): Mismatch | undefined {
  const received = output.kind === "text" ? textToBytes(output.text) : asBuffer(output.bytes);
  const approved = readIfPresent(master.approved);
  const compared = approved?.equals(received) ? undefined : differenceFrom(approved, output, standard);
  if (compared === undefined) {
    discard(master.received);
    return undefined;
  }
  return mismatchOf(master, approved ? "changed" : "new", compared, received, standard);
}

/** An approved file stands for a result that did not come. */
export function judgeAbsence(master: Master): Mismatch {
  const text = decodeApproved(readIfPresent(master.approved) ?? Buffer.alloc(0), "");
  const compared = { before: { kind: "text", text }, after: { kind: "text", text: "" } } as const;
  return { ...mismatchOf(master, "changed", compared, ABSENCE, {}), isAbsent: true };
}

function mismatchOf(
  master: Master,
  verdict: Mismatch["verdict"],
  compared: Compared,
  received: Buffer,
  { forPage }: Standard,
): Mismatch {
  // A passing run is spared the loading of these.
  const { exhibitOf, explainOutcomes } =
    require("../core/diff/outcomes") as typeof import("../core/diff/outcomes");
  const exhibit = forPage ? exhibitOf(compared) : undefined;
  return {
    master,
    verdict,
    explanation: explainOutcomes(compared),
    exhibit,
    unsaved: save(master, received),
  };
}

function differenceFrom(
  approved: Buffer | undefined,
  output: Output,
  standard: Standard,
): Compared | undefined {
  if (output.kind === "bytes")
    return { before: { kind: "bytes", bytes: approved ?? new Uint8Array() }, after: output };
  const comparable = (text: string): string => (standard.exactLineEndings ? text : withUnixLineEnds(text));
  const { sift = (...texts) => texts } = standard;
  const saved = approved === undefined ? "" : decodeApproved(approved, output.text);
  const [before, after] = sift(comparable(saved), comparable(output.text));
  if (approved !== undefined && approves(before, after)) return undefined;
  return {
    before: { kind: "text", text: before },
    after: { kind: "text", text: after },
    exactLineEndings: true,
  };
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
