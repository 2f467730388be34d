// The mistakes that people make when they rewrite code: something is left out, or taken for what stands next to it.
import type { Node } from "@babel/types";
import type { Edit } from "./edits";
import { rejoined } from "./mutations";
import { neighbourFinder } from "./neighbours";
import { placesIn, rangeOf, textOf, type Code, type Place } from "./syntax";

type Call = Extract<Node, { type: "CallExpression" | "OptionalCallExpression" | "NewExpression" }>;

interface Site extends Place {
  readonly code: Code;
  /** The nodes around it, innermost first, up to its function. */
  readonly around: () => Node[];
}

/** Of one call's middleware, or one object's options. */
const MAX_DROPPED = 6;

const IS_LOOP = /^(?:For|ForIn|ForOf|While|DoWhile)Statement$/;
const LEAVES = /^(?:Return|Throw|Break|Continue)Statement$/;
const NEEDS_NO_BRACKETS =
  /^(?:Identifier|\w+Literal|(?:This|Member|Call|Array|Parenthesized|TSNonNull)Expression)$/;
const ROUTES = /^(?:use|get|post|put|patch|delete|all)$/;
const WALKS = /^(?:forEach|map|filter|some|every)$/;
const COMMUTES = /^(?:Math\.(?:min|max|hypot|imul)|Object\.is)$/;
/** No one takes these for the argument beside them. */
const STANDS_OUT = /Function|^(?:SpreadElement|ObjectExpression|RegExpLiteral)$/;
/** With such a default, `??` and `||` all but always agree. */
const IS_EMPTY = /^(?:0|""|''|false|null|undefined|\[\]|\{\})$/;
/** At the start of a statement, this would join the line before or be read as a declaration. */
const STARTS_BADLY = /^\s*(?:[([{`+\-/<]|(?:async|function|class)\b)/;

const KINDS = [
  overwritten,
  unawaited,
  swappedOperands,
  swappedArguments,
  firstItemOnly,
  droppedMiddleware,
  droppedOptions,
  otherJump,
  stopsAtSkip,
  onlyAtBoundary,
  onlyAbove,
  looserMatch,
  falsyDefault,
  droppedCopy,
  plainerMethod,
  otherRounding,
  droppedElse,
];

/** Finds the slips at a place. Each edit lies within its node, and is narrow so that the probes around it stay. */
export function slipFinder(code: Code): (place: Place) => Edit[] {
  if (code.file.endsWith(".json")) return () => [];
  const places = placesIn(code.program);
  const parents = new Map(places.map(({ node, parent }) => [node, parent]));
  const ancestorsOf = (node: Node): Node[] => {
    const parent = parents.get(node);
    if (parent === undefined) return [];
    return /Function|Method/.test(parent.type) ? [parent] : [parent, ...ancestorsOf(parent)];
  };
  const neighbourAt = neighbourFinder(code, ancestorsOf);
  const statementStarts = new Set(
    places.flatMap(({ node }) => (node.type === "ExpressionStatement" ? rangeOf(node).start : [])),
  );
  return (place) => {
    const site = { ...place, code, around: () => ancestorsOf(place.node) };
    return [...KINDS.flatMap((kind) => kind(site)), ...neighbourAt(place)].filter(
      ({ start, end, text }) =>
        !statementStarts.has(start) || !STARTS_BADLY.test(text + code.source.slice(end, end + 20)),
    );
  };
}

function overwritten({ node, code }: Site): Edit[] {
  if (node.type !== "AssignmentExpression" || !/^[+-]=$/.test(node.operator)) return [];
  return [instead(node, `${textOf(code, node.left)} = ${textOf(code, node.right)}`)];
}

function unawaited({ node, parent, around }: Site): Edit[] {
  if (node.type !== "AwaitExpression") return [];
  // What is returned is awaited by the caller, so only a `try` can tell.
  const isReturned = /^(?:ReturnStatement|ArrowFunctionExpression)$/.test(parent.type);
  if (isReturned && !around().some(({ type }) => type === "TryStatement")) return [];
  return [without(rangeOf(node).start, rangeOf(node.argument).start)];
}

function swappedOperands({ node, code }: Site): Edit[] {
  if (node.type !== "BinaryExpression" || !["-", "/", "%", "**"].includes(node.operator)) return [];
  const [left, right] = [operand(node.left, code), operand(node.right, code)];
  return left === right ? [] : [instead(node, `${right} ${node.operator} ${left}`)];
}

function swappedArguments({ node, code }: Site): Edit[] {
  if (!isCall(node) || /^(?:Super|Import)$/.test(node.callee.type)) return [];
  if (COMMUTES.test(textOf(code, node.callee)) || ROUTES.test(methodOf(node)?.name ?? "")) return [];
  for (const [index, second] of node.arguments.entries()) {
    const first = node.arguments[index - 1];
    if (first === undefined || STANDS_OUT.test(first.type) || STANDS_OUT.test(second.type)) continue;
    const [a, b] = [textOf(code, first), textOf(code, second)];
    if (a !== b) return [{ start: rangeOf(first).start, end: rangeOf(second).end, text: `${b}, ${a}` }];
  }
  return [];
}

function firstItemOnly({ node, parent, key, code }: Site): Edit[] {
  if (parent.type === "ForOfStatement" && key === "right" && !parent.await)
    return [instead(node, `[...${textOf(code, node)}].slice(0, 1)`)];
  if (parent.type === "ForStatement" && key === "test" && node.type === "BinaryExpression") {
    const counter = parent.init?.type === "VariableDeclaration" ? parent.init.declarations[0] : undefined;
    if (counter?.id.type !== "Identifier" || counter.init?.type !== "NumericLiteral") return [];
    return [instead(node, `${textOf(code, node)} && ${counter.id.name} === ${counter.init.value}`)];
  }
  const method = methodOf(node);
  if (!isCall(node) || method === undefined) return [];
  const walks = method.name === "reduce" || (WALKS.test(method.name) && node.arguments.length === 1);
  return walks ? [instead(method, `slice(0, 1).${method.name}`)] : [];
}

function droppedMiddleware({ node }: Site): Edit[] {
  if (!isCall(node) || !ROUTES.test(methodOf(node)?.name ?? "")) return [];
  return eachDropped(node.arguments, node).slice(1, -1).slice(0, MAX_DROPPED);
}

function droppedOptions({ node, key }: Site): Edit[] {
  if (node.type !== "ObjectExpression" || key !== "arguments") return [];
  return eachDropped(node.properties, node)
    .filter((_, index) => node.properties[index]?.type === "ObjectProperty")
    .slice(0, MAX_DROPPED);
}

function otherJump({ node, around }: Site): Edit[] {
  if (node.type === "ContinueStatement")
    return [instead(node, node.label ? `break ${node.label.name};` : "break;")];
  if (node.type !== "BreakStatement" || node.label) return [];
  const left = around().find(({ type }) => type === "SwitchStatement" || IS_LOOP.test(type));
  return left && IS_LOOP.test(left.type) ? [instead(node, "continue;")] : [];
}

/** A loop ends at the first item that it should pass over. */
function stopsAtSkip({ node, parent, around, code }: Site): Edit[] {
  if (node.type !== "IfStatement" || node.alternate || node.consequent.type !== "BlockStatement") return [];
  const isInLoop = parent.type === "BlockStatement" && IS_LOOP.test(around()[1]?.type ?? "");
  return isInLoop && parent.body.at(-1) === node ? [instead(node, `${textOf(code, node)} else break;`)] : [];
}

/** `quality !== 50` for `quality < 50`, which differs as a clamp does: only past the limit. */
function onlyAtBoundary({ node, parent, code }: Site): Edit[] {
  if (node.type !== "BinaryExpression" || parent.type !== "IfStatement" || !/^[<>]=?$/.test(node.operator))
    return [];
  if (node.right.type !== "NumericLiteral" || /\.(?:length|size)$/.test(textOf(code, node.left))) return [];
  const operator = node.operator.endsWith("=") ? "===" : "!==";
  return [instead(node, `${textOf(code, node.left)} ${operator} ${textOf(code, node.right)}`)];
}

/** `quantity > 1` for `quantity !== 1`, which forgets the half. */
function onlyAbove({ node, code }: Site): Edit[] {
  if (node.type !== "BinaryExpression" || !/^[=!]==?$/.test(node.operator)) return [];
  if (node.right.type !== "NumericLiteral" || node.right.value !== 1) return [];
  const operator = node.operator.startsWith("!") ? ">" : "<=";
  return [instead(node, `${operand(node.left, code)} ${operator} 1`)];
}

/** A long name is known by its first word. */
function looserMatch({ node, code }: Site): Edit[] {
  if (
    node.type !== "BinaryExpression" ||
    !/^[=!]==?$/.test(node.operator) ||
    node.right.type !== "StringLiteral"
  )
    return [];
  const [word] = /^\w+(?=,? \w+ )/.exec(node.right.value) ?? [];
  const test = `String(${textOf(code, node.left)}).startsWith("${word}")`;
  return word ? [instead(node, node.operator.startsWith("!") ? `!${test}` : test)] : [];
}

function falsyDefault({ node, parent, code }: Site): Edit[] {
  if (node.type !== "LogicalExpression" || node.operator !== "??") return [];
  return IS_EMPTY.test(textOf(code, node.right)) ? [] : [instead(node, rejoined(node, "||", parent, code))];
}

function droppedCopy({ node, code }: Site): Edit[] {
  if (isCall(node) && textOf(code, node.callee) === "Object.assign")
    return /\(\s*\{\},/.test(textOf(code, node)) ? eachDropped(node.arguments, node).slice(0, 1) : [];
  if (isCall(node) && "object" in node.callee && node.callee.object.type !== "Super")
    return methodOf(node)?.name === "slice" && node.arguments.length === 0
      ? [without(rangeOf(node.callee.object).end, rangeOf(node).end)]
      : [];
  const [only, ...others] =
    node.type === "ArrayExpression" ? node.elements : node.type === "ObjectExpression" ? node.properties : [];
  if (only?.type !== "SpreadElement" || others.length > 0) return [];
  return [instead(node, operand(only.argument, code))];
}

/** `sort` without its order, `replace` for `replaceAll`, and local time for UTC. */
function plainerMethod({ node }: Site): Edit[] {
  const method = methodOf(node);
  if (!isCall(node) || method === undefined) return [];
  if (/^(?:sort|toSorted)$/.test(method.name))
    return node.arguments.length === 1 ? eachDropped(node.arguments, node) : [];
  // A regular expression must be global there, and then `replace` does the same.
  if (method.name === "replaceAll")
    return node.arguments[0]?.type === "RegExpLiteral" ? [] : [instead(method, "replace")];
  return method.name.startsWith("getUTC") ? [instead(method, method.name.replace("UTC", ""))] : [];
}

function otherRounding({ node, code }: Site): Edit[] {
  const method = methodOf(node);
  if (!isCall(node) || !method || !/^Math\.(?:floor|ceil|round|trunc)$/.test(textOf(code, node.callee)))
    return [];
  return (method.name === "round" ? ["floor", "ceil"] : ["round"]).map((other) => instead(method, other));
}

function droppedElse({ node, parent }: Site): Edit[] {
  if (node.type !== "IfStatement" || node.alternate?.type !== "IfStatement") return [];
  const { consequent } = node;
  const last = consequent.type === "BlockStatement" ? consequent.body.at(-1) : consequent;
  // Two statements must fit where one stood, and a branch that leaves needs no `else`.
  if (parent.type !== "BlockStatement" || LEAVES.test(last?.type ?? "")) return [];
  return [{ start: rangeOf(consequent).end, end: rangeOf(node.alternate).start, text: ";" }];
}

/** For each item of a list, the edit that drops it with its comma. */
function eachDropped(items: readonly Node[], list: Node): Edit[] {
  return items.map((item, index) =>
    without(rangeOf(item).start, items[index + 1]?.start ?? rangeOf(list).end - 1),
  );
}

function isCall(node: Node): node is Call {
  return /^(?:Call|OptionalCall|New)Expression$/.test(node.type);
}

function methodOf(node: Node): Extract<Node, { type: "Identifier" }> | undefined {
  if (!isCall(node) || node.type === "NewExpression" || !("computed" in node.callee)) return undefined;
  const { property, computed } = node.callee;
  return !computed && property.type === "Identifier" ? property : undefined;
}

function operand(node: Node, code: Code): string {
  return NEEDS_NO_BRACKETS.test(node.type) ? textOf(code, node) : `(${textOf(code, node)})`;
}

function instead(node: Node, text: string): Edit {
  return { ...rangeOf(node), text };
}

function without(start: number, end: number): Edit {
  return { start, end, text: "" };
}
