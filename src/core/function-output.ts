// How what a function printed, returned or threw becomes its one output.
import { types } from "node:util";
import type { Cases } from "./cases";
import { messageOf, UserError } from "./errors";
import type { JsonInput } from "./json-input";
import { MAX_OUTPUT_BYTES, OUTPUT_TOO_LARGE } from "./limits";
import { textFromString } from "./lossless-text";
import { crash, ranWith, type Outcome, type Output } from "./outputs";
import { asJson, asksForJson, withLabelsQuoted } from "./print/as-json";
import { Describer } from "./print/describe";
import { inLines, type Printed } from "./print/printed";
import { printedBy } from "./print/printers";
import { errorType, isError } from "./print/reflection";
import type { Scrubber } from "./scrub";

export type Ending =
  | { readonly kind: "returned"; readonly value: unknown }
  | { readonly kind: "threw"; readonly error: unknown; readonly stack: readonly string[] };

/** What a run did beside ending. */
export interface SideOutput {
  readonly printed: string;
  readonly exitCode?: number | string;
  /** Some of what it printed went straight to a descriptor. */
  readonly hasWrittenDirectly?: boolean;
}

/** How a run ended, in words. Promises and streams in it are missing until `describer` has read them. */
export interface DescribedEnding {
  readonly ending: Ending;
  readonly describer: Describer;
  readonly printed: Printed;
  readonly isJson?: boolean;
}

export function describeEnding(
  given: Ending,
  { keyOrder, printers = [], extension }: Pick<Cases<unknown>, "keyOrder" | "printers" | "extension"> = {},
): DescribedEnding {
  const printedAs = printers.length > 0 ? (value: unknown) => printedBy(printers, value) : undefined;
  const [describer, isJson] = [
    new Describer({ keepsKeyOrder: keyOrder === "kept", printedAs }),
    asksForJson({ extension }),
  ];
  if (given.kind === "threw")
    return { ending: given, describer, isJson, printed: describer.describeThrown(given.error) };
  const ending =
    typeof given.value === "string" ? { ...given, value: printedAs?.(given.value) ?? given.value } : given;
  return {
    ending,
    describer,
    isJson,
    printed: isShownAsItIs(ending.value) ? "" : describer.describe(ending.value),
  };
}

/** A run's output: what it printed, then what it returned or threw, scrubbed. */
export function outcomeOf(
  side: SideOutput,
  { ending, describer, printed, isJson }: DescribedEnding,
  scrubbers: readonly Scrubber[] = [],
): Outcome {
  const exitLine = Number(side.exitCode ?? 0) === 0 ? "" : `exit code ${side.exitCode}\n`;
  const value = ending.kind === "returned" ? ending.value : null;
  if (types.isUint8Array(value)) {
    if (side.printed + exitLine !== "")
      return crash("run both printed text and returned bytes, and one file cannot hold both");
    return value.length > MAX_OUTPUT_BYTES
      ? crash(OUTPUT_TOO_LARGE)
      : ranWith({ kind: "bytes", bytes: value });
  }
  if (value === undefined && side.printed + exitLine === "")
    return crash(
      "run printed nothing and returned undefined, so there is nothing to approve. Return the result.",
    );

  // Text that the code itself gives stays as it is.
  const becomesJson = isJson && !(ending.kind === "returned" && isShownAsItIs(ending.value));
  const scrubbed = (body: string): string => scrubbers.reduce(applyScrubber, body);
  const plain = (body: string): string => scrubbed(exitLine === "" ? body : onNewLine(body) + exitLine);
  const text = becomesJson
    ? withLabelsQuoted(scrubbed(`${asJson(withSideOutput(printed, ending, side))}\n`))
    : plain(withEnding(side.printed, ending, inLines(printed)));
  if (Buffer.byteLength(text) > MAX_OUTPUT_BYTES) return crash(OUTPUT_TOO_LARGE);
  const ran = {
    ...ranWith({ kind: "text", text }),
    notes: [...describer.unseen, ...(describer.mustWait ? (["unread contents"] as const) : [])],
    isJson,
    hasGained: describer.hasGained || exitLine !== "" || side.hasWrittenDirectly,
  };
  if (ending.kind === "returned") return ran;
  return {
    ...ran,
    status: `threw ${isError(ending.error) ? errorType(ending.error) : typeof ending.error}`,
    stack: ending.stack,
  };
}

export function unprintable(error: unknown): Outcome {
  return crash(`its result could not be turned into text: ${messageOf(error)}`);
}

/** An input's entry in a grid. The added newline keeps `a` and `a\n` apart. */
export function labelledEntry(label: JsonInput, output: Output): string {
  const text =
    output.kind === "text" ? output.text : inLines(new Describer().describe(Uint8Array.from(output.bytes)));
  return `--- ${label} ---\n${text}\n`;
}

/** For the reason of a crash. */
export function describeThrown(error: unknown): string {
  return isError(error) ? `${errorType(error)}: ${error.message}` : inLines(new Describer().describe(error));
}

/** A value alone, unless the run did more than return it. */
function withSideOutput(value: Printed, { kind }: Ending, { printed, exitCode }: SideOutput): Printed {
  const text = (words: string): Printed => ({ kind: "string", text: words });
  const entries = [
    ...(printed === "" ? [] : [{ key: "$printed", value: text(printed) }]),
    { key: `$${kind}`, value: kind === "threw" ? text(inLines(value)) : value },
    ...(Number(exitCode ?? 0) === 0 ? [] : [{ key: "$exitCode", value: String(exitCode) }]),
  ];
  return kind === "returned" && entries.length === 1
    ? value
    : { kind: "group", label: "", brackets: "{}", entries };
}

function isShownAsItIs(value: unknown): boolean {
  return value === undefined || typeof value === "string" || types.isUint8Array(value);
}

function withEnding(printed: string, ending: Ending, described: string): string {
  if (ending.kind === "threw") return `${onNewLine(printed)}threw ${textFromString(described)}\n`;
  if (ending.value === undefined) return printed;
  // The newline is also what keeps the number 1 apart from the string "1".
  return printed + textFromString(typeof ending.value === "string" ? ending.value : `${described}\n`);
}

function onNewLine(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

function applyScrubber(text: string, scrub: Scrubber): string {
  const scrubbed: unknown = scrub(text);
  if (typeof scrubbed === "string") return scrubbed;
  throw new UserError(`a scrubber returned ${typeof scrubbed}, not a string`);
}
