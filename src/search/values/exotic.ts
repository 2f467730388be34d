// The values that no caller gives unless the code has thought of them.
import { partsOf, type Expression, type Script } from "../../core/script/script";
import { INHERITED_KEYS } from "../knowledge/hints";

/** What code that expects each kind would say. */
const SIGNS = {
  number: /NaN|Infinity|isFinite|is(?:Safe)?Integer/,
  bigint: /bigint|\dn\b/i,
  Symbol: /symbol/i,
  Map: /\b(?:Readonly)?Map\b/,
  Set: /\b(?:Readonly)?Set\b/,
  bytes: /Buffer|Uint8Array|TypedArray/,
  pattern: /\bRegExp\b|\.(?:test|exec)\(/,
  inherited: /__proto__|hasOwn|Object\.create|["']constructor["']/,
};

/** Gives a test of whether a script holds a kind of value that is in none of these sources. */
export function exoticFor(sources: readonly string[]): (script: Script) => boolean {
  const unknown = Object.entries(SIGNS).flatMap(([kind, sign]) =>
    sources.some((text) => sign.test(text)) ? [] : kind,
  );
  return (script) => partsOf(script).some((part) => unknown.includes(kindOf(part) ?? ""));
}

function kindOf(part: Expression): string | undefined {
  if (part.kind === "call")
    return /^(?:Buffer|Uint8Array)$/.test(part.path[0] ?? "")
      ? "bytes"
      : /^(?:Symbol|Map|Set)$/.exec(part.path.join())?.[0];
  if (part.kind === "record")
    return part.fields.some(([key]) => INHERITED_KEYS.includes(key)) ? "inherited" : undefined;
  if (part.kind !== "scalar") return part.kind;
  if (typeof part.value === "number") return Number.isFinite(part.value) ? undefined : "number";
  return INHERITED_KEYS.includes(part.value as string) ? "inherited" : typeof part.value;
}
