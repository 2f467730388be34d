// Whether two versions of a file are the same once types, comments, layout and local names are set aside.
import { parse, type AnyNode } from "acorn";
import { analyze } from "eslint-scope";
import type { Both, SideName } from "../core/both";
import { attempt } from "../core/print/reflection";
import type { Compiled } from "../run/loader/compile/compiled";
import { isTypeScript } from "../run/loader/files";
import type { Sources } from "../run/loader/sources";

/** Such code can see the names of its variables, or its own text. */
const SEES_NAMES = /\beval\s*\(|\bwith\s*\(|\barguments\.callee\b|\bnew Function\b/;
const ONLY_LAYOUT = /^(?:start|end|range|raw|shorthand)$/;

export function isSameCode(files: Both<string>, sources: Both<Sources>): boolean {
  if (files.after.endsWith(".json")) return false;
  const essenceOn = (side: SideName, text: string | undefined = sources[side].textOf(files[side])): unknown =>
    attempt(() => essenceOf(sources[side].compile(files[side], text)));
  const hasGainedTypes = isTypeScript(files.after) && !isTypeScript(files.before);
  const before = essenceOn("before");
  const untyped = hasGainedTypes ? sources.after.withoutTypes(files.after) : undefined;
  const after = untyped === undefined ? essenceOn("after") : essenceOn("before", untyped);
  return typeof before === "string" && before === after;
}

/** The code as it is run, so that whatever types do change, such as a decorator's metadata, is a part of it. */
function essenceOf(compiled: Compiled): string | undefined {
  const { code, requests, stars, exports = [], format, isScript } = compiled;
  if (SEES_NAMES.test(code)) return undefined;
  const locals = [...exports].map(([, binding]) => ("local" in binding ? binding.local : "null"));
  const text = `async function* _() {\n${code.replace(/^#!/, "//")}\n;[${locals.join()}]}`;
  const program = parse(text, { ecmaVersion: "latest", ranges: true });
  const numbers = new Map<object, number>();
  const { scopes } = analyze(program as never, { ecmaVersion: 2022, fallback: "iteration" });
  // A script's top-level names are there for other scripts.
  for (const { variables } of scopes.slice(isScript ? 2 : 1))
    for (const { identifiers, references } of variables) {
      if (identifiers.length === 0 || identifiers.some(({ name }) => mayBeShown(name, code))) continue;
      const number = numbers.size;
      for (const each of [...identifiers, ...references.map(({ identifier }) => identifier)])
        numbers.set(each, number);
    }
  const offered = [...exports].map(([name, binding]) => [name, "local" in binding ? null : binding]);
  const imported = requests.map(({ specifier }) => specifier);
  return JSON.stringify(
    [format, imported, stars, offered, program],
    function (this: AnyNode, key, value: unknown) {
      if (key === "name" && numbers.has(this)) return numbers.get(this);
      if (ONLY_LAYOUT.test(key) && (key !== "raw" || "type" in this)) return undefined;
      if (key === "body" && Array.isArray(value))
        return (value as AnyNode[]).filter(({ type }) => type !== "EmptyStatement");
      if (typeof value === "bigint" || typeof value === "number") return `${typeof value} ${value}`;
      return plainSpellingOf(value as AnyNode | null) ?? value;
    },
  );
}

/** Compilers write `void 0` for `undefined`, and `!0` for `true`. */
function plainSpellingOf(node: AnyNode | null): object | undefined {
  if (node?.type !== "UnaryExpression" || node.argument.type !== "Literal") return undefined;
  if (node.operator === "void") return { type: "Identifier", name: "undefined" };
  return node.operator === "!" && typeof node.argument.value === "number"
    ? { type: "Literal", value: !node.argument.value }
    : undefined;
}

/** A class's name shows in its instances and errors. A function's shows where the code reads it. */
function mayBeShown(name: string, code: string): boolean {
  const word = name.replaceAll("$", "\\$");
  return (
    new RegExp(String.raw`\b(?:class|new)\s+${word}(?![\w$])|(?<![\w$.])${word}\.prototype\b`).test(code) ||
    isReadName(word, code)
  );
}

function isReadName(word: string, code: string): boolean {
  const isFunction = new RegExp(
    String.raw`\bfunction\W+${word}\s*\(|(?<![\w$.])${word}\s*=\s*(?:async\b|function\b|class\b|\([^()]*\)\s*=>|\w+\s*=>)`,
  );
  return /\.name\b/.test(code) && isFunction.test(code);
}
