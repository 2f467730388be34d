import { explainBytes, explainText, type Explanation } from "../core/diff/explain";
import type { Detail } from "../core/diff/hunks";
import { messageOf } from "../core/errors";
import { asBuffer, textToBytes } from "../core/lossless-text";
import type { Output } from "../core/outcome";
import { decodeSaved, withUnixLineEnds } from "../core/saved-text";
import type { Master, Mismatch } from "../core/verdict";
import { approves } from "./approvals-adapter";
import { discard, readIfPresent, writeAtomically } from "./files";

export interface Standard {
  readonly detail: Detail;
  readonly exactLineEndings?: boolean;
}

/** Compares an output with its approved file, and leaves a received file only if they differ. */
export function judge(master: Master, output: Output, standard: Standard): Mismatch | undefined {
  const received = output.kind === "text" ? textToBytes(output.text) : asBuffer(output.bytes);
  const approved = readIfPresent(master.approved);
  const explanation = approved?.equals(received) ? undefined : differenceFrom(approved, output, standard);
  if (explanation === undefined) {
    discard(master.received);
    return undefined;
  }
  return { master, verdict: approved ? "changed" : "new", explanation, unsaved: save(master, received) };
}

function differenceFrom(
  approved: Buffer | undefined,
  output: Output,
  standard: Standard,
): Explanation | undefined {
  if (output.kind === "bytes") return explainBytes(approved ?? new Uint8Array(), output.bytes);
  const comparable = (text: string): string => (standard.exactLineEndings ? text : withUnixLineEnds(text));
  const after = comparable(output.text);
  if (approved === undefined) return explainText("", after, standard.detail);
  const saved = comparable(decodeSaved(approved));
  // A BOM is the editor's, unless the output has one too.
  const before = after.startsWith("\ufeff") && approved[0] === 0xef ? `\ufeff${saved}` : saved;
  return approves(before, after) ? undefined : explainText(before, after, standard.detail);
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
