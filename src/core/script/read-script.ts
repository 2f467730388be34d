import type * as Acorn from "acorn";
import { messageOf, UserError } from "../errors";
import { lazy } from "../lazy";
import {
  callback,
  list,
  record,
  scalar,
  type Expression,
  type Field,
  type Scalar,
  type Script,
  type Step,
} from "./script";

const acorn = lazy(() => require("acorn") as typeof Acorn);
const CONSTANTS = new Map<string, Scalar>([
  ["undefined", undefined],
  ["NaN", NaN],
  ["Infinity", Infinity],
]);
const MAX_REPEATS = 10_000;
const MAX_REMEMBERED = 2000;
const parsed = new Map<string, Acorn.Expression>();

/** Reads the steps of a script, as they are stored. */
export function readScript(steps: unknown): Script {
  if (!Array.isArray(steps) || !steps.every((step) => typeof step === "string"))
    throw new UserError("a script must be a list of strings");
  return steps.map((text) => {
    try {
      return stepOf(parse(text));
    } catch (error) {
      throw new UserError(`${JSON.stringify(text)}: ${messageOf(error).replace(/ \(\d+:\d+\)$/, "")}`);
    }
  });
}

/** Reads one value from the start of some text, if a script could hold it. */
export function expressionAt(text: string, offset = 0): Expression | undefined {
  try {
    return expressionOf(acorn().parseExpressionAt(text, offset, { ecmaVersion: "latest" }));
  } catch {
    return undefined;
  }
}

/** A search meets the same steps again and again. */
function parse(text: string): Acorn.Expression {
  if (parsed.size === MAX_REMEMBERED) parsed.clear();
  if (!parsed.has(text)) parsed.set(text, parseAnew(text));
  return parsed.get(text) as Acorn.Expression;
}

function parseAnew(text: string): Acorn.Expression {
  const node = acorn().parseExpressionAt(text, 0, { ecmaVersion: "latest", preserveParens: true });
  if (!/^[\s;]*$/.test(text.slice(node.end))) throw new Error("a step holds one expression");
  return node;
}

function stepOf(node: Acorn.Expression): Step {
  if (node.type === "AssignmentExpression" && node.operator === "=")
    return { target: pathOf(node.left), value: expressionOf(node.right) };
  const value = expressionOf(node);
  if (value.kind !== "call" || value.path.join() !== "repeat" || value.items[1]?.kind !== "callback")
    return { value };
  const times = value.items[0]?.kind === "scalar" ? Number(value.items[0].value) : NaN;
  if (!Number.isInteger(times) || times < 1 || times > MAX_REPEATS)
    throw new Error("repeat takes a count from 1 to 10000");
  return { value: value.items[1].body, times };
}

function expressionOf(node: Acorn.AnyNode | null): Expression {
  switch (node?.type) {
    case "Literal":
      return node.regex
        ? { kind: "pattern", source: node.regex.pattern, flags: node.regex.flags }
        : scalar(node.value as Scalar);
    case "ParenthesizedExpression":
      return expressionOf(node.expression);
    case "UnaryExpression": {
      const operand = expressionOf(node.argument);
      const value = operand.kind === "scalar" && node.operator === "-" ? operand.value : undefined;
      return typeof value === "number" || typeof value === "bigint" ? scalar(-value) : refuse();
    }
    case "Identifier":
    case "MemberExpression":
      return node.type === "Identifier" && CONSTANTS.has(node.name)
        ? scalar(CONSTANTS.get(node.name))
        : { kind: "name", path: pathOf(node) };
    case "ArrayExpression":
      return list(node.elements.map(expressionOf));
    case "ObjectExpression":
      return record(
        node.properties.map((each): Field =>
          each.type === "Property" ? [keyOf(each.key, each.computed), expressionOf(each.value)] : refuse(),
        ),
      );
    case "CallExpression":
    case "NewExpression":
      return {
        kind: "call",
        path: pathOf(node.callee),
        isNew: node.type === "NewExpression",
        items: node.arguments.map(expressionOf),
      };
    case "ArrowFunctionExpression":
      return node.async
        ? refuse()
        : callback(
            expressionOf(node.body),
            node.params.map((each) => keyOf(each, false)),
          );
    default:
      return refuse();
  }
}

function pathOf(node: Acorn.AnyNode): string[] {
  if (node.type === "Identifier") return [node.name];
  return node.type === "MemberExpression"
    ? [...pathOf(node.object), keyOf(node.property, node.computed)]
    : refuse();
}

function keyOf(node: Acorn.AnyNode, isComputed: boolean): string {
  if (node.type === "Literal") return String(node.value);
  return node.type === "Identifier" && !isComputed ? node.name : refuse();
}

function refuse(): never {
  throw new Error("a step may hold only literals, names, calls and arrow functions without braces");
}
