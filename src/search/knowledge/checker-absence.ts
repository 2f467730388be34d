// Without `strictNullChecks` a type is silent on `null`, and only the caller's own test shows that it can come.
import ts from "typescript";

const EQUALITY = /^[=!]==?$/;

/** Whether the result of a call is tested for being there, on the spot or through the variable that takes it. */
export function isTestedForAbsence(
  call: ts.Node,
  checker: ts.TypeChecker,
  nodes: readonly ts.Node[],
): boolean {
  const { parent } = call;
  if (ts.isAwaitExpression(parent) || ts.isParenthesizedExpression(parent))
    return isTestedForAbsence(parent, checker, nodes);
  if (!ts.isVariableDeclaration(parent) || !ts.isIdentifier(parent.name)) return isTested(call);
  const { text } = parent.name;
  return nodes.some(
    (node) =>
      ts.isIdentifier(node) &&
      node.text === text &&
      isTested(node) &&
      checker.getSymbolAtLocation(node)?.valueDeclaration === parent,
  );
}

function isTested(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent))
    return (
      EQUALITY.test(parent.operatorToken.getText()) &&
      [parent.left, parent.right].some(({ kind }) => kind === ts.SyntaxKind.NullKeyword)
    );
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === ts.SyntaxKind.ExclamationToken;
  return ts.isIfStatement(parent) || (ts.isConditionalExpression(parent) && parent.condition === node);
}
