// Arguments that are good enough for a first run.
import type { Node } from "@babel/types";

export interface Parameter {
  readonly name: string;
  /** A JSON value, or undefined where the argument can be left out. */
  readonly placeholder: unknown;
}

const ANY_VALUE = 1;

export function parametersOf(nodes: readonly Node[]): Parameter[] {
  return nodes.map(parameterOf).filter(({ name }) => name !== "this");
}

/** An argument can be left out only if all those after it are. */
export function placeholdersFor(parameters: readonly Parameter[]): unknown[] {
  const last = parameters.findLastIndex(({ placeholder }) => placeholder !== undefined);
  return parameters.slice(0, last + 1).map(({ placeholder }) => placeholder ?? ANY_VALUE);
}

function parameterOf(node: Node): Parameter {
  switch (node.type) {
    case "TSParameterProperty":
      return parameterOf(node.parameter);
    case "AssignmentPattern":
      return { name: parameterOf(node.left).name, placeholder: literalIn(node.right) };
    case "RestElement":
      return { name: `...${parameterOf(node.argument).name}`, placeholder: undefined };
    case "Identifier":
      return { name: node.name, placeholder: node.optional ? undefined : sampleOf(node.typeAnnotation) };
    case "ArrayPattern":
      return { name: "a list", placeholder: [] };
    default:
      return { name: "an object", placeholder: {} };
  }
}

function sampleOf(type: Node | null | undefined): unknown {
  switch (type?.type) {
    case "TSTypeAnnotation":
    case "TSTypeOperator":
      return sampleOf(type.typeAnnotation);
    case "TSUnionType":
      return sampleOf(type.types[0]);
    case "TSLiteralType":
      return literalIn(type.literal) ?? ANY_VALUE;
    case "TSStringKeyword":
      return "text";
    case "TSBooleanKeyword":
      return false;
    case "TSArrayType":
    case "TSTupleType":
      return [];
    case "TSTypeLiteral":
    case "TSTypeReference":
      return {};
    default:
      return ANY_VALUE;
  }
}

function literalIn(node: Node): unknown {
  if (node.type === "ArrayExpression" && node.elements.length === 0) return [];
  if (node.type === "ObjectExpression" && node.properties.length === 0) return {};
  const isLiteral =
    node.type === "StringLiteral" || node.type === "NumericLiteral" || node.type === "BooleanLiteral";
  return isLiteral ? node.value : undefined;
}
