import type { Compared } from "../core/diff/outcomes";
import { messageOf } from "../core/errors";
import { asBuffer, textToBytes } from "../core/lossless-text";
import type { Output } from "../core/outcome";
import { decodeApproved, withUnixLineEnds } from "../core/saved-text";
import type { Master, Mismatch } from "../core/verdict";
import { approves } from "./approvals-adapter";
import { discard, readIfPresent, writeAtomically } from "./files";

export interface Standard {
  readonly exactLineEndings?: boolean;
  /** Gather what the HTML page shows, too. */
  readonly forPage?: boolean;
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
  // A passing run is spared the loading of these.
  const { exhibitOf, explainOutcomes } =
    require("../core/diff/outcomes") as typeof import("../core/diff/outcomes");
  return {
    master,
    verdict: approved ? "changed" : "new",
    explanation: explainOutcomes(compared),
    exhibit: standard.forPage ? exhibitOf(compared) : undefined,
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
  const after = comparable(output.text);
  const before = approved === undefined ? "" : comparable(decodeApproved(approved, after));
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
