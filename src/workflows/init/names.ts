// What the names in a piece of code stand for.
import type { Node } from "@babel/types";
import { placesIn } from "../../core/code/syntax";

/** `target` is the assigned name, taken apart: `a.b = 1` has `["a", "b"]`. */
export interface Assignment {
  readonly target: readonly string[];
  readonly value: Node;
}

/** At any depth, since old code exports from inside an `if` or a wrapper function. */
export function assignmentsIn(root: Node): Assignment[] {
  return placesIn(root).flatMap(({ node }) => {
    if (node.type !== "AssignmentExpression" || node.operator !== "=") return [];
    const target = pathOf(node.left);
    return target ? [{ target, value: node.right }] : [];
  });
}

export function declarationsIn(statements: readonly Node[]): [string, Node][] {
  return statements.flatMap((node): [string, Node][] => {
    switch (node.type) {
      case "ExportNamedDeclaration":
      case "ExportDefaultDeclaration":
        return node.declaration ? declarationsIn([node.declaration]) : [];
      case "VariableDeclaration":
        return node.declare ? [] : declarationsIn(node.declarations);
      case "VariableDeclarator":
        return namesBoundBy(node.id).map((name) => [name, node]);
      case "ImportDeclaration":
        return node.specifiers.map(({ local }) => [local.name, node]);
      default:
        return "id" in node && node.id?.type === "Identifier" ? [[node.id.name, node]] : [];
    }
  });
}

/** The name of a field or method, unless it is computed or private. */
export function keyOf(node: Node): string | undefined {
  const key = "key" in node ? node.key : node.type === "MemberExpression" ? node.property : undefined;
  if (key?.type === "StringLiteral") return key.value;
  return key?.type === "Identifier" && !("computed" in node && node.computed) ? key.name : undefined;
}

/** `module.exports` goes by the shorter of its two names. */
export function pathOf(node: Node): string[] | undefined {
  if (node.type === "Identifier") return [node.name];
  if (node.type !== "MemberExpression") return undefined;
  const [owner, key] = [pathOf(node.object), keyOf(node)];
  if (owner === undefined || key === undefined) return undefined;
  return owner.join() === "module" && key === "exports" ? [key] : [...owner, key];
}

function namesBoundBy(pattern: Node): string[] {
  if (pattern.type === "Identifier") return [pattern.name];
  if (pattern.type !== "ObjectPattern") return [];
  return pattern.properties.flatMap((each) =>
    each.type === "ObjectProperty" ? namesBoundBy(each.value) : [],
  );
}
