// Turns an ES module into a generator, which can be run afresh for each input, and without waiting.
// `vm.SourceTextModule` can do neither: it is never freed, and on Node 20 it links only asynchronously.
import { applyEdits } from "../../../core/code/edits";
import { DEFAULT, NODE_VARIABLES, wrap, type Compiled } from "./compiled";
import { withoutExportKeywords, type ModuleSyntax } from "./module-syntax";
import { fieldOf, overwrite, type Parsed } from "./parse";

export function asEsModule(
  file: string,
  parsed: Parsed,
  syntax: ModuleSyntax,
  format: "node" | "bundler",
): Compiled {
  const { requests, exports, stars, imports, statements } = syntax;
  const namespaceOf = (request: number): string => `__import${request}`;
  const code = applyEdits(parsed.code, [
    ...statements.map(({ start, end }) => overwrite(parsed, start, end, ";")),
    ...imports.flatMap(({ request, name, uses }) =>
      uses.map((use) =>
        parsed.replace(use, name === "*" ? namespaceOf(request) : fieldOf(namespaceOf(request), name)),
      ),
    ),
    ...parsed.importEdits,
    // As a field's value, a function or class with no name is named "default".
    ...withoutExportKeywords(parsed, ["{ default: ", " }.default"]),
  ]);

  const getters = [...exports].flatMap(([name, binding]) =>
    "local" in binding ? `[${JSON.stringify(name)}, () => ${binding.local}]` : [],
  );
  const hasNamelessFunction = parsed.program.body.some(
    (node) =>
      node.type === "ExportDefaultDeclaration" &&
      node.declaration.type === "FunctionDeclaration" &&
      !node.declaration.id,
  );
  const opening = [
    `${parsed.hasTopLevelAwait ? "async " : ""}function* () { "use strict";`,
    `const [${requests.map((_, request) => namespaceOf(request)).join()}] = __assay.namespaces;`,
    `__assay.declare([${getters.join()}]${hasNamelessFunction ? `, ${DEFAULT}` : ""});`,
    "yield;",
  ];
  // Node has none of these in an ES module. Code that asks learns that, and code that just uses one gets it.
  const variables = NODE_VARIABLES.filter((name) => format === "bundler" || !parsed.testedNames.has(name));
  return {
    ...wrap(file, code, opening.join(" "), variables),
    requests,
    exports,
    stars,
    format,
    isAsync: parsed.hasTopLevelAwait,
    // The `import` builds of many packages are made for bundlers, so a bundler's code gets those made for Node.
    condition: format === "node" ? "import" : "require",
    dynamicCondition: format === "node" ? "import" : "require",
  };
}
