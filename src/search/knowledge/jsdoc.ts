// The simple types in JSDoc comments, read without the cost of loading TypeScript.
import type { Node } from "@babel/types";
import { rangeOf, type Code } from "../../core/code/syntax";
import { scalar } from "../../core/script/script";
import { ANY, type Shape, type Slot } from "./shapes";

const PARAM_TAG = /@param\s+\{((?:[^{}]|\{[^{}]*\})+)\}\s+(\[?)([\w$.]+)/g;
const BY_NAME = new Map<string, Shape>([
  ["number", { kind: "number" }],
  ["string", { kind: "string" }],
  ["boolean", { kind: "boolean" }],
  ["bigint", { kind: "bigint" }],
  ["null", { kind: "constant", value: scalar(null) }],
  ["undefined", { kind: "constant", value: scalar(undefined) }],
  ["array", { kind: "list", of: ANY }],
  ["object", { kind: "dictionary", of: ANY }],
  ["function", { kind: "function", of: ANY }],
  ["date", { kind: "instance", name: "Date", of: [] }],
  ["regexp", { kind: "instance", name: "RegExp", of: [] }],
]);

/** Its comments define or import types, which only TypeScript can follow. */
export function needsChecker({ comments }: Code): boolean {
  return comments.some(({ text }) => text.startsWith("*") && /@typedef\b|@import\b|\bimport\(/.test(text));
}

/** The `@param` tags in the comment before a function, by name. */
export function parameterTagsOf(code: Code, callable: Node): Map<string, Pick<Slot, "shape" | "isOptional">> {
  const { start } = rangeOf(callable);
  const comment = code.comments.findLast(({ end }) => end <= start);
  const text = comment && !/[;}]/.test(code.source.slice(comment.end, start)) ? comment.text : "";
  return new Map(
    [...text.matchAll(PARAM_TAG)].map(([, type = "", bracket, name = ""]) => [
      name,
      { shape: shapeOfText(type), isOptional: bracket === "[" || type.endsWith("=") },
    ]),
  );
}

function shapeOfText(text: string): Shape {
  const options = optionsIn(text);
  if (options.length > 1) return { kind: "either", options: options.map(shapeOfText) };
  const type = text.trim().replace(/^(?:\.\.\.|[!?])+|[=!?]$/g, "");
  if (/^function\s*\(|^\(.*\)\s*=>/s.test(type)) return { kind: "function", of: ANY };
  const item = /^(.+)\[\]$/s.exec(type) ?? /^Array\.?<(.+)>$/is.exec(type);
  if (item) return { kind: "list", of: shapeOfText(item[1] ?? "") };
  if (/^\(.*\)$/s.test(type)) return shapeOfText(type.slice(1, -1));
  const literal = /^(["'])(.*)\1$/.exec(type);
  if (literal) return { kind: "constant", value: scalar(literal[2]) };
  return BY_NAME.get(type.toLowerCase()) ?? ANY;
}

/** Splits a union at the bars that lie outside all brackets. */
function optionsIn(text: string): string[] {
  const options: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/=>|[|<>()[\]{}]/g)) {
    if ("<([{".includes(mark)) depth++;
    else if (">)]}".includes(mark)) depth--;
    else if (mark === "|" && depth === 0) {
      options.push(text.slice(from, index));
      from = index + 1;
    }
  }
  return [...options, text.slice(from)];
}
