// The one definition of "same". The judge asks it about a master, and a search about a digest.
import type { Both } from "./both";
import { asBuffer } from "./lossless-text";
import type { Leniency, Outcome, Output, Ran } from "./outputs";
import { withUnixLineEnds } from "./saved-text";
import { lazy } from "./lazy";
import { tolerated } from "./tolerance";

const crypto = lazy(() => require("node:crypto") as typeof import("node:crypto"));

/** Two outputs of one name, with all that is to be overlooked taken out. They are the same if these are equal. */
export function asCompared(
  name: string,
  { before, after }: Both<Output>,
  leniency: Leniency = {},
): Both<Output> {
  const near = (outputs: Both<Output>): Both<Output> =>
    leniency.tolerance ? { ...outputs, after: tolerated(outputs, leniency.tolerance) } : outputs;
  if (before.kind === "bytes" || after.kind === "bytes")
    return before === after ? { before, after } : near({ before, after });
  const plain = (text: string): string => (leniency.exactLineEndings ? text : withUnixLineEnds(text));
  const texts = [plain(before.text), plain(after.text)] as const;
  const [expected, received] = leniency.filter?.(name, ...texts) ?? texts;
  return near({ before: { kind: "text", text: expected }, after: { kind: "text", text: received } });
}

export function areEqual({ before, after }: Both<Output>): boolean {
  if (before.kind === "text") return after.kind === "text" && before.text === after.text;
  return after.kind === "bytes" && asBuffer(before.bytes).equals(after.bytes);
}

/**
 * A run's outputs as they are compared, sorted by name. A tolerance for numbers depends on what was
 * expected, so near numbers are replaced by those of the `reference` run.
 */
export function comparedOutputs({ outputs, leniency }: Ran, reference?: Outcome): [string, Output][] {
  const expected = reference?.kind === "ran" ? reference.outputs : outputs;
  return Array.from(outputs, ([name, after]): [string, Output] => {
    const before = expected.get(name);
    return [
      name,
      asCompared(name, { before: before?.kind === after.kind ? before : after, after }, leniency).after,
    ];
  }).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Equal for outcomes that are the same, and small enough for thousands to cross between processes. */
export function digestOf(outcome: Outcome, reference?: Outcome): string {
  const hash = crypto().createHash("sha256");
  if (outcome.kind === "crashed")
    return hash.update(outcome.timedOut ? "" : `!${outcome.reason}`).digest("base64");
  for (const [name, output] of comparedOutputs(outcome, reference)) {
    // UTF-8 would merge the surrogates that stand for invalid bytes.
    const bytes = output.kind === "text" ? Buffer.from(output.text, "utf16le") : output.bytes;
    hash.update(`${output.kind} ${bytes.length} ${name}\0`).update(bytes);
  }
  return hash.digest("base64");
}
