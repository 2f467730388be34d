import { asBuffer } from "../lossless-text";
import type { Outcome } from "../outcome";
import { withUnixLineEnds } from "../saved-text";
import { explainBytes, explainText, type Explanation } from "./explain";
import type { Detail } from "./hunks";

interface Compared {
  readonly before: Outcome;
  readonly after: Outcome;
  readonly exactLineEndings: boolean;
}

/** Explains how two runs differ, however each of them ended. */
export function explainOutcomes({ before, after, exactLineEndings }: Compared, detail: Detail): Explanation {
  if (before.kind === "bytes" && after.kind === "bytes") return explainBytes(before.bytes, after.bytes);
  const [old = "", now = ""] = [before, after]
    .map(asText)
    .map((text) => (exactLineEndings ? text : withUnixLineEnds(text)));
  // Short outputs are shown whole.
  return explainText(
    old,
    now,
    isShort(old) && isShort(now) ? { ...detail, context: SHORT, lines: 4 * SHORT } : detail,
  );
}

export function asText(outcome: Outcome): string {
  if (outcome.kind === "text") return outcome.text;
  return outcome.kind === "bytes"
    ? `base64: ${asBuffer(outcome.bytes).toString("base64")}`
    : `crashed: ${outcome.reason}`;
}

const SHORT = 12;

function isShort(text: string): boolean {
  return text.split("\n", SHORT + 2).length <= SHORT + 1;
}
