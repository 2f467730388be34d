import { namesAModule, placesIn, textOf, type Code } from "./syntax";

/** The values that some code mentions, which are where its boundaries are likely to lie. */
export interface Constants {
  readonly numbers: ReadonlySet<number>;
  readonly strings: ReadonlySet<string>;
  /** The names of object literals' fields: a table may be looked up by them. */
  readonly keys: ReadonlySet<string>;
}

export function constantsIn(files: readonly Code[]): Constants {
  const [numbers, strings, keys] = [new Set<number>(), new Set<string>(), new Set<string>()];
  for (const place of files.flatMap(({ program }) => placesIn(program))) {
    const { node, parent, key } = place;
    if (node.type === "NumericLiteral") {
      numbers.add(parent.type === "UnaryExpression" && parent.operator === "-" ? 0 - node.value : node.value);
    }
    if (node.type === "StringLiteral" && !namesAModule(place)) strings.add(node.value);
    if (node.type === "Identifier" && key === "key") keys.add(node.name);
  }
  return { numbers, strings, keys };
}

/** The source of each top-level variable's first value, by name. Functions are left out. */
export function topLevelValues(files: readonly Code[]): Map<string, string> {
  const values = new Map<string, string>();
  for (const code of files) {
    for (const statement of code.program.body) {
      const declaration = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
      if (declaration?.type !== "VariableDeclaration") continue;
      for (const { id, init } of declaration.declarations) {
        if (id.type === "Identifier" && init && !/Function|Class/.test(init.type))
          values.set(id.name, textOf(code, init));
      }
    }
  }
  return values;
}
