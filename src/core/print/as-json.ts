// A value's description as valid JSON. What JSON lacks is marked with a `$` key, so that no two values look alike.
import { inLines, type Printed } from "./printed";

const JSON_SCALAR = /^(?:null|true|false|-?\d+(?:\.\d+)?(?:e[+-]\d+)?)$/;
const STRING_OR_LABEL = /"(?:[^"\\]|\\.)*"|<[^<>"\n]+>/g;

export function asksForJson({ extension }: { readonly extension?: string }): boolean {
  return /^\.?json$/i.test(extension ?? "");
}

/** Written by hand, since an object would put keys such as "2" first. */
export function asJson(printed: Printed, indent = ""): string {
  const inner = `${indent}  `;
  const enclosed = (brackets: string, items: readonly string[]): string =>
    items.length === 0
      ? brackets
      : `${brackets.charAt(0)}\n${items.map((item) => inner + item).join(",\n")}\n${indent}${brackets.charAt(1)}`;
  const field = (key: string, value: Printed): string => `${JSON.stringify(key)}: ${asJson(value, inner)}`;
  const text = (words: string): Printed => ({ kind: "string", text: words });
  if (typeof printed === "string" && JSON_SCALAR.test(printed)) return printed;
  if (typeof printed === "string" || printed.kind === "sequence")
    return `{ "$js": ${JSON.stringify(inLines(printed))} }`;
  if (printed.kind !== "group") return JSON.stringify(printed.text);

  const { label, brackets, entries } = printed;
  if (label === "" && brackets === "[]")
    return enclosed(
      "[]",
      entries.map(({ value }) => asJson(value, inner)),
    );
  const marks = label === "" ? [] : [field("$class", text(label))];
  if (brackets === "{}" && entries.every(({ key }) => typeof key === "string"))
    return enclosed("{}", [...marks, ...entries.map(({ key, value }) => field(key as string, value))]);
  const list = (items: readonly Printed[]): Printed => ({
    kind: "group",
    label: "",
    brackets: "[]",
    entries: items.map((value) => ({ value })),
  });
  const items = entries.map(({ key, value }) =>
    key === undefined ? value : list([typeof key === "string" ? text(key) : key.value, value]),
  );
  return enclosed("{}", [...marks, field("$items", list(items))]);
}

/** A scrubber may put a bare label, such as `<id_1>`, in a value's place. */
export function withLabelsQuoted(json: string): string {
  return json.replace(STRING_OR_LABEL, (found) => (found.startsWith('"') ? found : JSON.stringify(found)));
}

/** A grid's inputs, each with the text that it gave. */
export function entriesAsJson(entries: readonly (readonly [input: string, text: string])[]): string {
  const items = entries.map(([input, text]) => {
    const output = isJson(text) ? text.trim().replaceAll("\n", "\n    ") : JSON.stringify(text);
    return `  {\n    "input": ${input},\n    "output": ${output}\n  }`;
  });
  return `[\n${items.join(",\n")}\n]\n`;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    // A string that was returned, such as "12", has no line end of ours.
    return text.endsWith("\n");
  } catch {
    return false;
  }
}
