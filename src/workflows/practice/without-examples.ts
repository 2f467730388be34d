import type { Node } from "@babel/types";
import { applyEdits, type Edit } from "../../core/code/edits";
import { parseCode, placesIn, rangeOf } from "../../core/code/syntax";

/** One of our cases files with a single example in place of its own, and without what only those used. */
export function withOneExample(source: string, example: string): string {
  const edits = statementsOf(source)
    .filter(({ type }) => type === "ExportDefaultDeclaration")
    .flatMap(placesIn)
    .flatMap(({ node }): Edit[] => {
      const name = node.type === "ObjectProperty" && node.key.type === "Identifier" ? node.key.name : "";
      const { start, end } = rangeOf(node);
      if (name === "examples") return [{ start, end, text: `examples: {\n    ${example},\n  }` }];
      if (name === "inputs")
        return [
          {
            start,
            end: start,
            text: "// This tells diff and strength what a valid input is. Leave it as it is.\n  ",
          },
        ];
      return name === "combinations"
        ? [{ start: source.lastIndexOf("\n", start), end: end + ",".length, text: "" }]
        : [];
    });
  return withoutUnused(applyEdits(source, edits));
}

function withoutUnused(source: string): string {
  const statements = statementsOf(source);
  const index = statements.findIndex((statement) => {
    const name = nameDeclaredBy(statement);
    return name !== undefined && source.split(new RegExp(`\\b${name}\\b`)).length === 2;
  });
  const [previous, unused] = [statements[index - 1], statements[index]];
  if (previous === undefined || unused === undefined) return source;
  return withoutUnused(source.slice(0, rangeOf(previous).end) + source.slice(rangeOf(unused).end));
}

function nameDeclaredBy(statement: Node): string | undefined {
  const id =
    statement.type === "VariableDeclaration"
      ? statement.declarations[0]?.id
      : statement.type === "FunctionDeclaration" && statement.id;
  return id && id.type === "Identifier" ? id.name : undefined;
}

function statementsOf(source: string): Node[] {
  return parseCode("cases.ts", source)?.program.body ?? [];
}
