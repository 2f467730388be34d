// The small changes that a careless edit could make to each kind of node.
import type { BinaryExpression, LogicalExpression, Node } from "@babel/types";
import { regexMutations } from "./regex-mutations";
import { namesAModule, textOf, type Code, type Place } from "./syntax";

type Swaps = Readonly<Partial<Record<string, readonly string[]>>>;

// prettier-ignore
const COMPARISONS: Swaps = {
  "<": ["<=", ">="], "<=": ["<", ">"], ">": [">=", "<="], ">=": [">", "<"],
  "===": ["!=="], "!==": ["==="], "==": ["!="], "!=": ["=="],
};
// prettier-ignore
const OPERATORS: Swaps = {
  ...COMPARISONS,
  "+": ["-"], "-": ["+"], "*": ["/"], "/": ["*"], "%": ["*"], "**": ["*"],
  "&": ["|"], "|": ["&"], "^": ["&"], "<<": [">>"], ">>": ["<<"], ">>>": ["<<"],
  "&&": ["||"], "||": ["&&"], "??": ["&&"],
};
const OPPOSITE_METHODS = [
  ["min", "max"],
  ["floor", "ceil"],
  ["some", "every"],
  ["startsWith", "endsWith"],
  ["toLowerCase", "toUpperCase"],
];
const DELETABLE = /^(?:Expression|Return|Throw|Break|Continue)Statement$/;

/** Source texts that could stand in a node's place. */
export function replacementsFor(place: Place, code: Code): string[] {
  const original = textOf(code, place.node);
  const replacements = code.file.endsWith(".json")
    ? inJson(place, code)
    : [...byPosition(place), ...byKind(place, code)];
  return [...new Set(replacements)].filter((text) => text !== original);
}

/** A negative number is changed as a whole, since JSON allows no space after its sign. */
function inJson(place: Place, code: Code): string[] {
  const { node, parent } = place;
  if (node.type === "UnaryExpression")
    return [1, -1].flatMap((step) => nudged(Number(textOf(code, node)), step, parent));
  return parent.type === "UnaryExpression" ? [] : byKind(place, code);
}

function byPosition({ node, parent, key }: Place): string[] {
  if (key === "test" && parent.type !== "SwitchCase")
    return /If|Conditional/.test(parent.type) ? ["true", "false"] : ["false"];
  if (parent.type === "LogicalExpression" && parent.operator !== "??")
    return [String(parent.operator === "&&")];
  if (key === "body" && /Function|Method/.test(parent.type))
    return [node.type === "BlockStatement" ? "{}" : "undefined"];
  if (node.type === "BinaryExpression" && COMPARISONS[node.operator]) return ["true", "false"];
  return DELETABLE.test(node.type) ? [";"] : [];
}

function byKind(place: Place, code: Code): string[] {
  const { node, parent, key } = place;
  const isName = key === "key" && !("computed" in parent && parent.computed);
  const text = (part: Node): string => textOf(code, part);
  switch (node.type) {
    case "BinaryExpression":
    case "LogicalExpression":
      return joinsText(node)
        ? []
        : (OPERATORS[node.operator] ?? []).map((operator) => rejoined(node, operator, parent, code));
    case "AssignmentExpression": {
      const swaps =
        isText(node.right) && node.operator === "+=" ? [""] : (OPERATORS[node.operator.slice(0, -1)] ?? []);
      return swaps.map((operator) => `${text(node.left)} ${operator}= ${text(node.right)}`);
    }
    case "UpdateExpression": {
      const opposite = node.operator === "++" ? "--" : "++";
      return [node.prefix ? opposite + text(node.argument) : text(node.argument) + opposite];
    }
    case "UnaryExpression":
      return node.operator === "!" ? [`!${text(node)}`] : node.operator === "-" ? [text(node.argument)] : [];
    case "NumericLiteral":
      return isName ? [] : [1, -1].flatMap((step) => nudged(node.value, step, parent));
    case "BigIntLiteral":
      return isName ? [] : [1n, -1n].map((step) => grouped(`${BigInt(node.value) + step}n`, parent));
    case "BooleanLiteral":
      return [String(!node.value)];
    case "StringLiteral":
      return isName || namesAModule(place) ? [] : [node.value === "" ? '"mutant"' : '""'];
    case "RegExpLiteral":
      return regexMutations(text(node));
    case "TemplateLiteral":
      return namesAModule(place) ? [] : ["``"];
    case "ArrayExpression":
      return ["[]"];
    case "Identifier":
      return key === "property" && "computed" in parent && !parent.computed ? oppositesOf(node.name) : [];
    default:
      return [];
  }
}

export function rejoined(
  node: BinaryExpression | LogicalExpression,
  operator: string,
  parent: Node,
  code: Code,
): string {
  const [left, right] = [node.left, node.right].map((side) =>
    side.type === "LogicalExpression" ? `(${textOf(code, side)})` : textOf(code, side),
  );
  const joined = `${left} ${operator} ${right}`;
  return node.type === "LogicalExpression" && parent.type === "LogicalExpression" ? `(${joined})` : joined;
}

function nudged(value: number, step: number, parent: Node): string[] {
  const next = Number.isInteger(value) ? value + step : Number((value + step).toPrecision(15));
  return next === value ? [] : [grouped(String(next), parent)];
}

function grouped(number: string, parent: Node): string {
  const isAmbiguous = number.startsWith("-") && "operator" in parent && /^(?:-|\*\*)$/.test(parent.operator);
  return isAmbiguous || ("object" in parent && parent.object.type === "NumericLiteral")
    ? `(${number})`
    : number;
}

function oppositesOf(method: string): string[] {
  return OPPOSITE_METHODS.find((pair) => pair.includes(method)) ?? [];
}

function joinsText(node: Node): boolean {
  return (
    node.type === "BinaryExpression" && node.operator === "+" && (isText(node.left) || isText(node.right))
  );
}

function isText(node: Node): boolean {
  return node.type === "StringLiteral" || node.type === "TemplateLiteral" || joinsText(node);
}
