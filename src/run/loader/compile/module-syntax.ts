// Reads a module's `import` and `export` statements.
import type { AnyNode, ExportDefaultDeclaration, Identifier, Literal } from "acorn";
import type { Variable } from "eslint-scope";
import type { Edit } from "../../../core/code/edits";
import { DEFAULT, type Binding, type Interface, type Request } from "./compiled";
import { insertion, overwrite, type Parsed } from "./parse";

export interface Import {
  readonly request: number;
  readonly name: string;
  readonly local: string;
  /** Where the code uses it, other than to export it. */
  readonly uses: readonly Identifier[];
}

export interface ModuleSyntax extends Interface {
  readonly exports: ReadonlyMap<string, Binding>;
  readonly imports: readonly Import[];
  /** The statement of each request. */
  readonly statements: readonly AnyNode[];
}

export function hasModuleSyntax({ program, hasImportMeta, hasTopLevelAwait }: Parsed): boolean {
  return (
    hasImportMeta || hasTopLevelAwait || program.body.some(({ type }) => /^(?:Import|Export)/.test(type))
  );
}

/** With `mayPassOnTypes`, a name that is only exported again need not exist. */
export function moduleSyntaxOf(parsed: Parsed, mayPassOnTypes: boolean): ModuleSyntax {
  const { body } = parsed.program;
  const statements = body.filter((node) => "source" in node && node.source);
  const variables = new Map(parsed.variables.map((variable) => [variable.name, variable]));
  const isExported = exportListTest(parsed);
  const imports = statements.flatMap((node, request) =>
    (node.type === "ImportDeclaration" ? node.specifiers : []).map((each): Import => {
      const name =
        each.type === "ImportSpecifier"
          ? nameOf(each.imported)
          : each.type === "ImportDefaultSpecifier"
            ? "default"
            : "*";
      const uses = usesOf(variables.get(each.local.name)).filter((use) => !isExported(use));
      return { request, name, local: each.local.name, uses };
    }),
  );
  const imported = new Map(imports.map(({ local, request, name }) => [local, { request, name }]));

  const exports = new Map<string, Binding>();
  for (const node of body) {
    const request = statements.indexOf(node);
    if (node.type === "ExportDefaultDeclaration")
      exports.set("default", { local: ownNameOf(node) ?? DEFAULT });
    if (node.type === "ExportAllDeclaration" && node.exported)
      exports.set(nameOf(node.exported), { request, name: "*" });
    if (node.type !== "ExportNamedDeclaration") continue;
    for (const { name } of declaredIn(parsed, node.declaration)) exports.set(name, { local: name });
    for (const each of node.specifiers) {
      const name = nameOf(each.local);
      exports.set(
        nameOf(each.exported),
        node.source ? { request, name } : (imported.get(name) ?? { local: name }),
      );
    }
  }

  const requests = statements.map((node, request): Request => {
    const own = imports.filter((each) => each.request === request);
    const passedOn =
      node.type === "ExportNamedDeclaration" ? node.specifiers.map(({ local }) => nameOf(local)) : [];
    const used = own.filter(({ uses, name }) => uses.length > 0 || name === "*").map(({ name }) => name);
    const others = [...passedOn, ...own.map(({ name }) => name).filter((name) => !used.includes(name))];
    const specifier = String((node as { source: Literal }).source.value);
    return mayPassOnTypes
      ? { specifier, needed: used, maybeTypes: others }
      : { specifier, needed: [...used, ...others], maybeTypes: [] };
  });
  const stars = statements.flatMap((node, request) =>
    node.type === "ExportAllDeclaration" && !node.exported ? request : [],
  );
  return { requests, exports, stars, imports, statements };
}

/** Takes out the `export` keywords and lists. A default export with no name becomes `DEFAULT`, between two texts. */
export function withoutExportKeywords(parsed: Parsed, [opening, closing]: readonly [string, string]): Edit[] {
  return parsed.program.body.flatMap((node) => {
    if (node.type === "ExportNamedDeclaration" && !node.source)
      return overwrite(parsed, node.start, node.declaration?.start ?? node.end, ";");
    if (node.type !== "ExportDefaultDeclaration") return [];
    const { declaration } = node;
    if (ownNameOf(node) !== undefined) return overwrite(parsed, node.start, declaration.start, ";");
    if (declaration.type === "FunctionDeclaration") {
      const keywords = `;${declaration.async ? "async " : ""}function${declaration.generator ? "*" : ""} ${DEFAULT}`;
      return overwrite(parsed, node.start, parsed.code.indexOf("(", declaration.start), keywords);
    }
    const keywordsEnd = parsed.code.indexOf("default", node.start) + "default".length;
    const end = parsed.code[node.end - 1] === ";" ? node.end - 1 : node.end;
    return [
      overwrite(parsed, node.start, keywordsEnd, `;const ${DEFAULT} = ${opening}`),
      insertion(end, `${closing};`),
    ];
  });
}

/** The top-level variables that a statement or a declarator declares. */
export function declaredIn({ variables }: Parsed, node: AnyNode | null | undefined): Variable[] {
  if (!node) return [];
  return variables.filter(({ defs }) =>
    defs.some((each) => (each.node as unknown) === node || (each.parent as unknown) === node),
  );
}

/** Every mention of a variable but the one that declares it. */
export function usesOf(variable: Variable | undefined): Identifier[] {
  const mentions = new Set(variable?.references.map(({ identifier }) => identifier));
  return [...mentions].filter((each) => !variable?.identifiers.includes(each)) as unknown as Identifier[];
}

/** Whether a mention of a variable lies in an `export { … }`. */
export function exportListTest({ program }: Parsed): (use: Identifier) => boolean {
  const lists = program.body.flatMap((node) =>
    node.type === "ExportNamedDeclaration" ? node.specifiers : [],
  );
  const starts = new Set(lists.map(({ local }) => local.start));
  return ({ start }) => starts.has(start);
}

function ownNameOf({ declaration }: ExportDefaultDeclaration): string | undefined {
  const isDeclaration = declaration.type === "FunctionDeclaration" || declaration.type === "ClassDeclaration";
  return isDeclaration ? declaration.id?.name : undefined;
}

function nameOf(node: Identifier | Literal): string {
  return node.type === "Identifier" ? node.name : String(node.value);
}
