// Copies functions out of the code around them, so that a script can call them though nothing exports them.
import type { Node } from "@babel/types";
import { both, SIDE_NAMES, type Both } from "../core/both";
import { applyEdits, type Edit } from "../core/code/edits";
import { lineAt } from "../core/code/lines";
import { contains } from "../core/code/mutants";
import { placesIn, rangeOf, type Code, type Place, type Range } from "../core/code/syntax";
import { isFunction, Scope, type FunctionNode } from "./knowledge/flow-scopes";
import { functionNameAt, nameOf } from "./knowledge/nodes";

/** The export that holds the copies. */
export const LIFTED = "__lifted";
/** What a copy is given for `this`. */
const SELF = "self";

export interface NamedFunction {
  readonly name: string;
  readonly node: FunctionNode;
}

/** A file with the copies at its end. */
export interface LiftedFile {
  readonly source: string;
  /** For each line of a copy, the line that it was copied from. */
  readonly origins: ReadonlyMap<number, number>;
}

/** The functions that a copy could stand for, each before those inside it. */
export function liftableIn({ program }: Code): NamedFunction[] {
  return placesIn(program).flatMap((place) => {
    const { node } = place;
    if (!isFunction(node) || ("kind" in node && node.kind === "constructor")) return [];
    const name = functionNameAt(place) ?? ("id" in node ? nameOf(node.id) : undefined);
    const usesSuper = (): boolean => placesIn(node).some((inner) => inner.node.type === "Super");
    return name !== undefined && /^[\w$]+$/.test(name) && !usesSuper() ? { name, node } : [];
  });
}

/**
 * A function that takes `rate` from an outer one, or uses `this`, is copied as `(self, rate) => function …`.
 * What it takes from the top of its file stays real.
 */
export function lifted(code: Both<Code>, functions: readonly Both<NamedFunction>[]): Both<LiftedFile> {
  const lacks = functions.map((pair) => [
    ...new Set(SIDE_NAMES.flatMap((side) => lackedBy(pair[side].node, code[side]))),
  ]);
  return both((side) => {
    const { source: original, program } = code[side];
    const origins = new Map<number, number>();
    const target = program.sourceType === "module" ? "export const " : "module.exports.";
    let source = `${original}\n;${target}${LIFTED} = {\n`;
    for (const [at, { after, [side]: own }] of functions.entries()) {
      const [first, from] = [lineAt(source, source.length), lineAt(original, startOf(own.node))];
      const copy = copyOf(own.node, original);
      copy.split("\n").forEach((_, line) => origins.set(first + line, from + line));
      source += `${after.name}: ${lacks[at]?.length ? `(${lacks[at].join(", ")}) => ` : ""}${copy},\n`;
    }
    return { source: `${source}};\n`, origins };
  });
}

/** A method is copied from the end of its name. */
function startOf(node: FunctionNode): number {
  return "key" in node ? rangeOf(node.key).end : rangeOf(node).start;
}

function copyOf(node: FunctionNode, source: string): string {
  const hashes = placesIn(node).flatMap(({ node: each, key }): Edit[] => {
    const { start } = rangeOf(each);
    return each.type === "PrivateName" && key === "property" ? [{ start, end: start + 1, text: "" }] : [];
  });
  const selves = selvesIn(node).map((range) => ({ ...range, text: SELF }));
  const text = applyEdits(source.slice(0, rangeOf(node).end), [...hashes, ...selves]).slice(startOf(node));
  return "key" in node ? `${node.async ? "async " : ""}function${node.generator ? "*" : ""}${text}` : text;
}

/** Each `this` that means the function's own. */
function selvesIn(node: FunctionNode): Range[] {
  const inner = placesIn(node.body).map((place) => place.node);
  const others = inner.filter(({ type }) => /^(?:Function|ClassBody|ObjectMethod)/.test(type));
  return inner
    .filter(({ type }) => type === "ThisExpression")
    .map(rangeOf)
    .filter((range) => !others.some((other) => contains(rangeOf(other), range)));
}

function lackedBy(node: FunctionNode, { program }: Code): string[] {
  const around = placesIn(program)
    .map((place) => place.node)
    .filter((each) => each !== node && contains(rangeOf(each), rangeOf(node)));
  const [outer, own] = [namesBoundBy(around), namesBoundBy([node, node.body])];
  const used = placesIn(node).flatMap((place) => (isVariable(place) && nameOf(place.node)) || []);
  const lacked = used.filter((name) => outer.has(name) && !own.has(name));
  return selvesIn(node).length > 0 ? [SELF, ...lacked] : lacked;
}

function namesBoundBy(nodes: readonly Node[]): ReadonlyMap<string, unknown> {
  const scope = new Scope();
  for (const node of nodes) {
    if (isFunction(node)) for (const parameter of node.params) scope.declare(parameter);
    if (node.type === "BlockStatement") scope.hoist(node.body);
    if (node.type === "ForOfStatement" || node.type === "ForInStatement") scope.hoist([node.left]);
  }
  return scope.bindings;
}

function isVariable({ node, parent, key }: Place): boolean {
  const isComputed = "computed" in parent && parent.computed === true;
  return node.type === "Identifier" && key !== "id" && (isComputed || (key !== "key" && key !== "property"));
}
