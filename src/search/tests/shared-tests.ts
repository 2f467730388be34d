// A commit often adds to a test file. The tests that it left alone, with all their set-up, suit both sides.
import type { CallExpression, Node } from "@babel/types";
import type { Both } from "../../core/both";
import { applyEdits, keepingLines, type Edit } from "../../core/code/edits";
import { importsIn } from "../../core/code/imports";
import { rangeOf, textOf, type Code } from "../../core/code/syntax";
import { withUnixLineEnds } from "../../core/saved-text";
import { namesDeclaredBy } from "../knowledge/nodes";
import { DECLARES_A_TEST } from "./test-file";

const DECLARES_A_GROUP = /^(?:describe|context|suite)(?:$|\.only$)/;

interface Statement {
  readonly node: Node;
  readonly text: string;
  readonly isTest: boolean;
  readonly group?: { readonly title: string; readonly statements: readonly Statement[] };
}

/** The new text without what the old one lacks, and with no line moved. There is none if what all tests rest on has changed. */
export function sharedTestsOf({ before, after }: Both<Code>): string | undefined {
  const edits = editsFor(statementsIn(before.program.body, before), statementsIn(after.program.body, after));
  return edits && applyEdits(after.source, edits);
}

function editsFor(old: readonly Statement[], now: readonly Statement[]): Edit[] | undefined {
  const [oldSetUp, setUp] = [old.filter(isSetUp), now.filter(isSetUp)];
  const keptSetUp = setUp.map((own) => oldSetUp.find((other) => isKept(other, own)));
  const isOnlyAddedTo =
    oldSetUp.every((other) => keptSetUp.includes(other)) &&
    setUp.every(({ node }, at) => keptSetUp[at] ?? namesDeclaredBy(node).length > 0);
  if (!isOnlyAddedTo) return undefined;
  return now.flatMap((own) => {
    if (old.some(({ text }) => text === own.text)) return [];
    const { group } = own;
    const oldGroup = group && old.find((other) => other.group?.title === group.title)?.group;
    const inner = group && oldGroup && editsFor(oldGroup.statements, group.statements);
    return inner ?? replacing(own, keptSetUp[setUp.indexOf(own)]?.text);
  });
}

function isSetUp({ isTest, group }: Statement): boolean {
  return !isTest && group === undefined;
}

/** An import may have gained a name. */
function isKept(old: Statement, now: Statement): boolean {
  const [modules, names] = [importsIn(old.text).join(), namesDeclaredBy(old.node)];
  const newNames = namesDeclaredBy(now.node);
  const hasGained = newNames.length > names.length && names.every((name) => newNames.includes(name));
  return old.text === now.text || (modules !== "" && modules === importsIn(now.text).join() && hasGained);
}

function replacing({ node, text }: Statement, replacement = ""): Edit {
  const oneLine = replacement.replace(/\s\/\/.*/g, "").replaceAll("\n", " ");
  return keepingLines(rangeOf(node), text, `${oneLine};`);
}

function statementsIn(nodes: readonly Node[], code: Code): Statement[] {
  return nodes.map((node) => {
    const call =
      node.type === "ExpressionStatement" && node.expression.type === "CallExpression"
        ? node.expression
        : undefined;
    const callee = call ? textOf(code, call.callee) : "";
    return {
      node,
      text: withUnixLineEnds(textOf(code, node)),
      isTest: DECLARES_A_TEST.test(callee),
      group: call && DECLARES_A_GROUP.test(callee) ? groupOf(call, code) : undefined,
    };
  });
}

function groupOf({ arguments: [title, declare] }: CallExpression, code: Code): Statement["group"] {
  const body = declare && "params" in declare ? declare.body : undefined;
  return title && body?.type === "BlockStatement"
    ? { title: textOf(code, title), statements: statementsIn(body.body, code) }
    : undefined;
}
