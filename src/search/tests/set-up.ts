// The functions outside a test that may run during it: its hooks, and those of the fixtures that it names.
import type { Node, Statement } from "@babel/types";
import { contains } from "../../core/code/mutants";
import { placesIn, rangeOf, textOf, type Code } from "../../core/code/syntax";
import { namesDeclaredBy } from "../knowledge/nodes";

const HOOK = /^before(?:All|Each)?$/;
const FIRST_NAME = /^[\w$]+/;

export interface SetUp {
  readonly functions: readonly Node[];
  readonly serves: (test: Node) => boolean;
}

export function setUpIn(code: Code, tests: readonly Node[]): SetUp[] {
  const holdsTests = (node: Node): boolean => tests.some((test) => contains(rangeOf(node), rangeOf(test)));
  const blocks = placesIn(code.program)
    .map(({ node }) => node)
    .filter(
      (node) =>
        node.type === "BlockStatement" &&
        holdsTests(node) &&
        !tests.some((test) => contains(rangeOf(test), rangeOf(node))),
    );
  return [code.program, ...blocks].flatMap((block) =>
    (block as { body: Statement[] }).body
      .filter((each) => !holdsTests(each))
      .map((statement) => {
        const declared = namesDeclaredBy(statement);
        const names = declared.length > 0 ? declared : (FIRST_NAME.exec(textOf(code, statement)) ?? []);
        const isNamedIn = (test: Node): boolean =>
          placesIn(test).some(
            ({ node }) => node.type === "Identifier" && names.some((name) => name === node.name),
          );
        return {
          functions: outermostFunctionsIn(statement),
          serves: (test: Node) =>
            contains(rangeOf(block), rangeOf(test)) && (HOOK.test(names[0] ?? "") || isNamedIn(test)),
        };
      }),
  );
}

function outermostFunctionsIn(statement: Node): Node[] {
  const all = [statement, ...placesIn(statement).map(({ node }) => node)].filter((node) => "params" in node);
  return all.filter(
    (node) => !all.some((other) => other !== node && contains(rangeOf(other), rangeOf(node))),
  );
}
