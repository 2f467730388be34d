import type { Node } from "@babel/types";
import { placesIn, type Place } from "../../core/code/syntax";
import { list, record, scalar, type Expression, type Field } from "../../core/script/script";

/** Every node, types included. */
export function nodesIn(root: Node, found: Node[] = []): Node[] {
  found.push(root);
  for (const child of Object.values(root).flat() as unknown[])
    if (typeof child === "object" && child !== null && "type" in child) nodesIn(child as Node, found);
  return found;
}

/** The last name in a variable, a field or a key. */
export function nameOf(node: Node | null | undefined): string | undefined {
  if (!node) return undefined;
  if (node.type === "Identifier") return node.name;
  if ("computed" in node && node.computed) {
    const key = "property" in node ? node.property : "key" in node ? node.key : undefined;
    return key?.type === "StringLiteral" ? key.value : undefined;
  }
  if (node.type === "TSQualifiedName") return node.right.name;
  if (node.type === "PrivateName") return node.id.name;
  if ("key" in node) return node.key.type === "StringLiteral" ? node.key.value : nameOf(node.key);
  if ("property" in node) return nameOf(node.property);
  return /^(?:Parenthesized|TSNonNull|TSAs)Expression$/.test(node.type) && "expression" in node
    ? nameOf(node.expression as Node)
    : undefined;
}

/** The names that a statement declares or imports. */
export function namesDeclaredBy(node: Node): string[] {
  if (node.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  const targets =
    node.type === "VariableDeclaration"
      ? node.declarations.map(({ id }) => id)
      : "id" in node && node.id
        ? [node.id]
        : [];
  return targets
    .flatMap((target) => [target, ...placesIn(target).map((place) => place.node)])
    .flatMap((each) => (each.type === "Identifier" ? each.name : []));
}

/** The value of some code, if it is written out. */
export function literalOf(node: Node | null | undefined): Expression | undefined {
  switch (node?.type) {
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      return scalar(node.value);
    case "NullLiteral":
      return scalar(null);
    case "UnaryExpression":
      return node.operator === "-" && node.argument.type === "NumericLiteral"
        ? scalar(-node.argument.value)
        : undefined;
    case "ArrayExpression": {
      const items = node.elements.slice(0, 4).map(literalOf);
      return items.every((item) => item !== undefined) ? list(items) : undefined;
    }
    case "ObjectExpression": {
      const fields = node.properties.map((each) => [
        nameOf(each),
        each.type === "ObjectProperty" ? literalOf(each.value) : undefined,
      ]);
      return fields.length <= 8 && fields.flat().every((each) => each !== undefined)
        ? record(fields as unknown as Field[])
        : undefined;
    }
    default:
      return undefined;
  }
}

/** What the function at a place is called, by itself or by what holds it. */
export function functionNameAt({ node, parent }: Place): string | undefined {
  if (node.type.endsWith("Method")) return nameOf(node);
  if (node.type === "FunctionDeclaration") return nameOf(node.id);
  return nameOf(
    parent.type === "VariableDeclarator"
      ? parent.id
      : parent.type === "AssignmentExpression"
        ? parent.left
        : parent,
  );
}
