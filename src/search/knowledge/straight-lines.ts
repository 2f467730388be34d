// Reads a file's top level, and each function in it, as one straight line of steps.
import type { ForStatement, Node } from "@babel/types";
import { isNode } from "../../core/code/syntax";
import type { Script } from "../../core/script/script";
import { nameOf } from "./nodes";
import { chainOf, unwrapped, type SceneWriter } from "./scene-writer";

type Body = Extract<Node, { params: unknown; body: unknown }>;

const SET_UP = /^(?:before(?:Each|All)?|setup)$/;
const ASSERTION = /^(?:expect|assert\w*|should|t)\b/;
const MAX_TIMES = 100;
const MAX_LINES = 300;

/** A function starts with all that the code around it has set up. */
export function straightLinesIn(body: Node, writer: SceneWriter, lines: Script[] = []): Script[] {
  const later: Body[] = [];
  const setUps: Body[] = [];

  /** What a script cannot hold, such as an assertion, may still have calls inside it. */
  const lift = (node: Node, isAsserted: boolean): void => {
    if (isBody(node)) return isAsserted ? follow(node.body) : void later.push(node);
    const isCall = node.type === "CallExpression" || node.type === "NewExpression";
    const value = isCall ? writer.expressionOf(node) : undefined;
    if (value?.kind === "call") return void writer.steps.push({ value });
    if (isCall && SET_UP.test(chainOf(node))) return void setUps.push(...childrenOf(node).filter(isBody));
    for (const child of childrenOf(node))
      lift(child, isAsserted || (isCall && ASSERTION.test(chainOf(node))));
  };

  const assign = (target: Node, source: Node | null | undefined): void => {
    const value = source ? writer.valueOf(source, nameOf(target)) : undefined;
    if (source && (!value || isBody(source))) lift(source, false);
    writer.bind(target, value);
  };

  const repeat = (loop: ForStatement): void => {
    if (loop.init) follow(loop.init);
    const times = timesOf(loop, writer);
    const { length } = writer.steps;
    follow(loop.body);
    const [step, ...more] = writer.steps.slice(length);
    if (step && !step.target && more.length === 0 && times > 1) writer.steps[length] = { ...step, times };
  };

  const follow = (wrapped: Node): void => {
    const node = unwrapped(wrapped);
    switch (node.type) {
      case "Program":
      case "BlockStatement":
      case "ExpressionStatement":
      case "VariableDeclaration":
      case "ExportNamedDeclaration":
        return childrenOf(node).forEach(follow);
      case "VariableDeclarator":
        return assign(node.id, node.init);
      case "AssignmentExpression": {
        if (node.operator !== "=") return writer.bind(node.left, undefined);
        if (node.left.type !== "MemberExpression" || node.left.object.type === "ThisExpression")
          return assign(node.left, node.right);
        const target = writer.expressionOf(node.left);
        const value = target && writer.expressionOf(node.right, nameOf(node.left));
        return target?.kind === "name" && target.path.length > 1 && value
          ? void writer.steps.push({ target: target.path, value })
          : lift(node.right, false);
      }
      case "ForStatement":
        return repeat(node);
      case "ForOfStatement": {
        const target = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
        if (target) writer.bind(target, writer.member(writer.valueOf(node.right), "0"));
        return follow(node.body);
      }
      case "WhileStatement":
      case "DoWhileStatement":
        return follow(node.body);
      case "TryStatement":
        return follow(node.block);
      case "IfStatement":
        return lift(node.test, false);
      case "FunctionDeclaration":
      case "ClassDeclaration":
        if (node.id) writer.bind(node.id, undefined);
        return lift(node, false);
      default:
        return lift(node, false);
    }
  };

  follow(body);
  for (const setUp of setUps) follow(setUp.body);
  // Set-up is part of each test's line, and is no line of its own.
  if (setUps.length === 0) lines.push(writer.steps);
  for (const each of later) {
    if (lines.length >= MAX_LINES) break;
    const inner = writer.fork();
    for (const parameter of each.params) inner.bind(parameter, undefined);
    straightLinesIn(each.body, inner, lines);
  }
  return lines;
}

function timesOf({ test, update }: ForStatement, writer: SceneWriter): number {
  if (
    test?.type !== "BinaryExpression" ||
    !/^<=?$/.test(test.operator) ||
    update?.type !== "UpdateExpression"
  )
    return 1;
  const [from, to] = [test.left, test.right].map((side) => writer.expressionOf(side));
  if (from?.kind !== "scalar" || to?.kind !== "scalar") return 1;
  return Math.min(
    MAX_TIMES,
    Math.ceil(Number(to.value) - Number(from.value)) + (test.operator === "<=" ? 1 : 0),
  );
}

function isBody(node: Node): node is Body {
  return "params" in node && "body" in node;
}

function childrenOf(node: Node): Node[] {
  return (Object.values(node).flat() as unknown[]).filter(isNode);
}
