import type { JsonInput } from "../json-input";
import { asKey } from "../print/printed";
import type { Expression, Scalar, Script, Step } from "./script";

type Quote = '"' | "'";

/** Single quotes need no backslash inside JSON. */
export function scriptToInput(script: Script): JsonInput {
  return JSON.stringify(script.map((step) => spellStep(step, "'")));
}

export function spellStep({ target, value, times }: Step, quote: Quote = '"'): string {
  const text = spell(value, quote);
  if (times !== undefined) return `repeat(${times}, () => ${text})`;
  return target === undefined ? text : `${spellPath(target, quote)} = ${text}`;
}

export function spell(expression: Expression, quote: Quote = '"'): string {
  const all = (items: readonly Expression[]): string => items.map((item) => spell(item, quote)).join(", ");
  switch (expression.kind) {
    case "scalar":
      return spellScalar(expression.value, quote);
    case "pattern":
      return `/${expression.source}/${expression.flags}`;
    case "name":
      return spellPath(expression.path, quote);
    case "list":
      return `[${all(expression.items)}]`;
    case "call":
      return `${expression.isNew ? "new " : ""}${spellPath(expression.path, quote)}(${all(expression.items)})`;
    case "record": {
      const fields = expression.fields.map(
        ([key, value]) => `${spellKey(key, quote)}: ${spell(value, quote)}`,
      );
      return fields.length === 0 ? "{}" : `{ ${fields.join(", ")} }`;
    }
    case "callback": {
      const body = spell(expression.body, quote);
      return `(${expression.parameters.join(", ")}) => ${expression.body.kind === "record" ? `(${body})` : body}`;
    }
  }
}

/** Without brackets, `__proto__` would read as the object's prototype and not as a field. */
function spellKey(key: string, quote: Quote): string {
  if (key === "__proto__") return `[${spellScalar(key, quote)}]`;
  return asKey(key) === key ? key : spellScalar(key, quote);
}

export function spellPath([first = "", ...keys]: readonly string[], quote: Quote = '"'): string {
  return (
    first +
    keys.map((key) => (/^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${spellScalar(key, quote)}]`)).join("")
  );
}

function spellScalar(value: Scalar, quote: Quote): string {
  if (typeof value !== "string")
    return typeof value === "bigint" ? `${value}n` : Object.is(value, -0) ? "-0" : String(value);
  const quoted = JSON.stringify(value);
  if (quote === '"' || value.includes("'")) return quoted;
  if (quoted.length === value.length + 2) return `'${value}'`;
  return `'${quoted.slice(1, -1).replace(/\\(.)/g, (escape, character) => (character === '"' ? '"' : escape))}'`;
}

/** What a spy's field is called. The export `db` of the module `db` is just `db`, and so is its default export. */
export function fieldName(owner: string, key: string): string {
  return (key === owner || key === "default") && /^\w+$/.test(owner) ? owner : spellPath([owner, key]);
}
