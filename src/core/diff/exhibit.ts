import type { Both } from "../both";
import { asBuffer } from "../lossless-text";
import type { Output } from "../outputs";
import { pictureIn, type Picture } from "../picture";
import { explainBytes, explainText, type Explanation } from "./explain";
import { AT_A_GLANCE, IN_FULL, type Detail } from "./hunks";

/** A difference in full, with its pictures. */
export interface Exhibit extends Partial<Both<Picture>> {
  readonly explanation: Explanation;
}

export function explainOutputs({ before, after }: Both<Output>, detail: Detail = AT_A_GLANCE): Explanation {
  if (before.kind === "bytes" && after.kind === "bytes") return explainBytes(before.bytes, after.bytes);
  return explainText(asText(before), asText(after), detail);
}

export function exhibitOf(outputs: Both<Output>): Exhibit {
  const explanation = explainOutputs(outputs, IN_FULL);
  return { explanation, before: pictureIn(outputs.before), after: pictureIn(outputs.after) };
}

export function asText(output: Output): string {
  return output.kind === "text" ? output.text : `base64: ${asBuffer(output.bytes).toString("base64")}`;
}
