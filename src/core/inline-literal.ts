// An approved text as a template literal in a test. Users' test files hold this layout.
import type { CallExpression } from "@babel/types";
import { applyEdits } from "./code/edits";
import { parseCode, placesIn, rangeOf } from "./code/syntax";

const INLINE_CALL = /^(?:toMatchApprovedInline|assertApprovedInline)$/;
/** What an editor, git or the language would not leave as it is. */
const FRAGILE = /[`\\]|\$(?=\{)|[^\P{C}\n]|[\u2028\u2029]| $/gu;

export interface InlineCall {
  readonly node: CallExpression;
  /** From the line of its name to its last. */
  readonly lines: readonly [number, number];
  /** The value of its literal, before that loses its indentation. */
  readonly written?: string;
}

export function inlineCallsIn(file: string, source: string): InlineCall[] {
  const program = parseCode(file, source)?.program;
  return (program ? placesIn(program) : []).flatMap(({ node }) => {
    if (node.type !== "CallExpression") return [];
    const name = node.callee.type === "MemberExpression" ? node.callee.property : node.callee;
    if (name.type !== "Identifier" || !INLINE_CALL.test(name.name)) return [];
    return {
      node,
      lines: [name.loc?.start.line ?? 0, node.loc?.end.line ?? 0],
      written: literalOf(node)?.value,
    };
  });
}

/** The source, with a text as the last argument of one of its calls. */
export function withInlineText(source: string, { node }: InlineCall, text: string): string {
  const { end } = rangeOf(node);
  const lineStart = source.lastIndexOf("\n", rangeOf(node.callee).end) + 1;
  const indent = /^[ \t]*/.exec(source.slice(lineStart))?.[0] ?? "";
  const literal = literalFor(text, indent).replaceAll("\n", source.includes("\r\n") ? "\r\n" : "\n");
  const [old, last] = [literalOf(node), node.arguments.at(-1)];
  const at = last ? rangeOf(last).end : end - 1;
  return applyEdits(source, [
    old ? { ...old, text: literal } : { start: at, end: at, text: `${last ? ", " : ""}${literal}` },
  ]);
}

/** Text of several lines stands between two lines of its own, a step further in than the second. */
function literalFor(text: string, indent: string): string {
  const lines = text.split("\n").map((line) => line.replace(FRAGILE, escaped));
  if (lines.length === 1) return `\`${lines.join("")}\``;
  return `\`\n${lines.map((line) => (line === "" ? "" : stepInFrom(indent) + line)).join("\n")}\n${indent}\``;
}

export function textInLiteral(written: string): string {
  const [first, ...lines] = written.split("\n");
  const indent = lines.pop() ?? "";
  if (first !== "" || lines.length === 0 || indent.trim() !== "") return written;
  const margin = new RegExp(`^[ \\t]{0,${stepInFrom(indent).length}}`);
  return lines.map((line) => line.replace(margin, "")).join("\n");
}

function stepInFrom(indent: string): string {
  return indent + (indent.includes("\t") ? "\t" : "  ");
}

function escaped(character: string): string {
  if (/[`\\$]/.test(character)) return `\\${character}`;
  return { "\t": "\\t", "\r": "\\r" }[character] ?? `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** `assertApprovedInline` takes a context and a value first, and that value may be a string. */
function literalOf({
  callee,
  arguments: given,
}: CallExpression): { start: number; end: number; value: string } | undefined {
  const { name } = (callee.type === "MemberExpression" ? callee.property : callee) as { name?: string };
  for (const node of given.slice(name?.startsWith("assert") ? 2 : 0)) {
    if (node.type === "StringLiteral") return { ...rangeOf(node), value: node.value };
    if (node.type === "TemplateLiteral" && node.expressions.length === 0)
      return { ...rangeOf(node), value: node.quasis[0]?.value.cooked ?? "" };
  }
  return undefined;
}
