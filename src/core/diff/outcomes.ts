import { asBuffer } from "../lossless-text";
import type { Outcome } from "../outcome";
import { pictureIn, type Picture } from "../picture";
import { withUnixLineEnds } from "../saved-text";
import { explainBytes, explainText, type Explanation } from "./explain";
import { AT_A_GLANCE, IN_FULL, type Detail } from "./hunks";

export interface Compared {
  readonly before: Outcome;
  readonly after: Outcome;
  readonly exactLineEndings?: boolean;
}

/** A difference as the HTML page shows it. */
export interface Exhibit {
  readonly explanation: Explanation;
  readonly before?: Picture;
  readonly after?: Picture;
}

/** Explains how two runs differ, however each of them ended. */
export function explainOutcomes(
  { before, after, exactLineEndings }: Compared,
  detail: Detail = AT_A_GLANCE,
): Explanation {
  if (before.kind === "bytes" && after.kind === "bytes") return explainBytes(before.bytes, after.bytes);
  const [old = "", now = ""] = [before, after]
    .map(asText)
    .map((text) => (exactLineEndings ? text : withUnixLineEnds(text)));
  return explainText(old, now, detail);
}

export function exhibitOf(compared: Compared): Exhibit {
  return {
    explanation: explainOutcomes(compared, IN_FULL),
    before: pictureIn(compared.before),
    after: pictureIn(compared.after),
  };
}

export function asText(outcome: Outcome): string {
  if (outcome.kind === "text") return outcome.text;
  return outcome.kind === "bytes"
    ? `base64: ${asBuffer(outcome.bytes).toString("base64")}`
    : `crashed: ${outcome.reason}`;
}
