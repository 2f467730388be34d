// How what a function printed, returned or threw becomes its one output.
import { types } from "node:util";
import { messageOf, UserError } from "./errors";
import type { JsonInput } from "./json-input";
import { MAX_OUTPUT_BYTES, OUTPUT_TOO_LARGE } from "./limits";
import { textFromString } from "./lossless-text";
import { crash, ranWith, type Outcome, type Output } from "./outputs";
import { errorType, isError, printValue } from "./print-value";
import type { Scrubber } from "./scrub";

export type Ending =
  | { readonly kind: "returned"; readonly value: unknown }
  | { readonly kind: "threw"; readonly error: unknown; readonly stack: readonly string[] };

/** A run's output: what it printed, then what it returned or threw, scrubbed. */
export function outcomeOf(printed: string, ending: Ending, scrubbers: readonly Scrubber[] = []): Outcome {
  if (ending.kind === "returned" && types.isUint8Array(ending.value)) {
    if (printed !== "")
      return crash("run both printed text and returned bytes, and one file cannot hold both");
    return ending.value.length > MAX_OUTPUT_BYTES
      ? crash(OUTPUT_TOO_LARGE)
      : ranWith({ kind: "bytes", bytes: ending.value });
  }
  if (ending.kind === "returned" && ending.value === undefined && printed === "") {
    return crash(
      "run printed nothing and returned undefined, so there is nothing to approve. Return the result.",
    );
  }
  try {
    const text = scrubbers.reduce(applyScrubber, printed + textFromString(endingText(ending, printed)));
    if (Buffer.byteLength(text) > MAX_OUTPUT_BYTES) return crash(OUTPUT_TOO_LARGE);
    if (ending.kind === "returned") return ranWith({ kind: "text", text });
    const type = isError(ending.error) ? errorType(ending.error) : typeof ending.error;
    return { ...ranWith({ kind: "text", text }), status: `threw ${type}`, stack: ending.stack };
  } catch (error) {
    return crash(`its result could not be turned into text: ${messageOf(error)}`);
  }
}

/** An input's entry in a grid. The added newline keeps `a` and `a\n` apart. */
export function labelledEntry(input: JsonInput, output: Output): string {
  return `--- ${input} ---\n${output.kind === "text" ? output.text : printValue(Uint8Array.from(output.bytes))}\n`;
}

export function describeThrown(error: unknown): string {
  return isError(error) ? `${errorType(error)}: ${error.message}` : printValue(error);
}

function endingText(ending: Ending, printed: string): string {
  if (ending.kind === "threw") {
    return `${printed === "" || printed.endsWith("\n") ? "" : "\n"}threw ${describeThrown(ending.error)}\n`;
  }
  if (ending.value === undefined) return "";
  // The newline is also what keeps the number 1 apart from the string "1".
  return typeof ending.value === "string" ? ending.value : `${printValue(ending.value)}\n`;
}

function applyScrubber(text: string, scrub: Scrubber): string {
  const scrubbed: unknown = scrub(text);
  if (typeof scrubbed === "string") return scrubbed;
  throw new UserError(`a scrubber returned ${typeof scrubbed}, not a string`);
}
