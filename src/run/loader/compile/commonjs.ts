// Turns `import` and `export` into CommonJS that behaves as TypeScript's does, without loading TypeScript.
import type { AnyNode } from "acorn";
import type { Variable } from "eslint-scope";
import { applyEdits, type Edit } from "../../../core/code/edits";
import { groupBy } from "../../../core/group-by";
import type { Dialect } from "../settings/dialect";
import { DEFAULT, PLAIN_COMMONJS, wrap, type Compiled } from "./compiled";
import {
  declaredIn,
  exportListTest,
  usesOf,
  withoutExportKeywords,
  type ModuleSyntax,
} from "./module-syntax";
import { fieldOf, insertion, overwrite, type Parsed } from "./parse";

export function asCommonJs(file: string, parsed: Parsed, syntax: ModuleSyntax, dialect: Dialect): Compiled {
  const { requests, stars } = syntax;
  const exported = exportEdits(parsed, syntax);
  const code = applyEdits(parsed.code, [
    ...importEdits(parsed, syntax, dialect),
    ...parsed.importEdits,
    ...withoutExportKeywords(parsed, ["(0, ", ")"]),
    ...exported.edits,
  ]);
  const assignsExports = parsed.freeNames.has("module") || parsed.freeNames.has("exports");
  const mark = assignsExports && syntax.exports.size + stars.length === 0 ? "" : "__assay.markAsModule();";
  return {
    ...PLAIN_COMMONJS,
    ...wrap(
      file,
      code,
      `function () { "use strict"; const __exports = __assay.exports; ${mark} ${exported.opening}`,
    ),
    requests,
    stars,
    exports: assignsExports ? undefined : syntax.exports,
    dynamicCondition: dialect.requiresDynamically ? "require" : "import",
  };
}

/** Each statement becomes a `require`, and each use of an import reads a field of its result. */
function importEdits(
  parsed: Parsed,
  { statements, requests, imports, exports, stars }: ModuleSyntax,
  { hasInterop }: Dialect,
): Edit[] {
  // TypeScript's names, which show in a TypeError.
  const taken = new Set([...parsed.variables.map(({ name }) => name), ...parsed.freeNames, DEFAULT]);
  return statements.flatMap(({ start, end }, request) => {
    const stem = (requests[request]?.specifier ?? "").replace(/.*\//, "").replace(/^(?=\d)|\W/g, "_");
    let number = 1;
    while (taken.has(`${stem}_${number}`)) number++;
    const variable = `${stem}_${number}`;
    taken.add(variable);

    const own = imports.filter((each) => each.request === request);
    const passedOn = [...exports].flatMap(([as, binding]) =>
      "request" in binding && binding.request === request ? { as, ...binding } : [],
    );
    const names = [...own, ...passedOn].map(({ name }) => name);
    const isWhole =
      names.includes("*") || (names.includes("default") && names.some((name) => name !== "default"));
    const helper = !hasInterop
      ? ""
      : isWhole
        ? "__assay.importStar"
        : names.includes("default")
          ? "__assay.importDefault"
          : "";
    const statement = [
      `;const ${variable} = ${helper}(__assay.request(${request}));`,
      ...passedOn.map(
        ({ as, name }) =>
          `__assay.passOn(${JSON.stringify(as)}, ${variable}, ${JSON.stringify(name)}, ${request});`,
      ),
      stars.includes(request) ? `__assay.exportStar(${variable});` : "",
    ];
    const uses = own.flatMap(({ name, uses }) =>
      uses.map((use) => parsed.replace(use, name === "*" ? variable : fieldOf(variable, name))),
    );
    return [overwrite(parsed, start, end, statement.join("")), ...uses];
  });
}

/** Exports are plain fields, which other code may replace. An exported variable lives in its field. */
function exportEdits(parsed: Parsed, { exports }: ModuleSyntax): { opening: string; edits: Edit[] } {
  const locals = [...exports].flatMap(([name, binding]) =>
    "local" in binding ? { name, local: binding.local } : [],
  );
  const namesOf = groupBy(locals, ({ local }) => local);
  const assignments = (local: string): string[] =>
    (namesOf.get(local) ?? []).map(({ name }) => `${fieldOf("__exports", name)} = ${local}`);
  const isInExportList = exportListTest(parsed);
  const hoisted = new Set<string>();
  const edits: Edit[] = [];

  function publish(variable: Variable, after: AnyNode): void {
    const { name: local, references } = variable;
    const isReassigned = references.some((each) => each.isWrite() && !each.init);
    const statements = isReassigned
      ? (namesOf.get(local) ?? []).map(
          ({ name }) => `__assay.follow(${JSON.stringify(name)}, () => ${local})`,
        )
      : assignments(local);
    if (statements.length > 0) edits.push(insertion(after.end, `;${statements.join(";")};`));
  }

  for (const node of parsed.program.body) {
    const declaration = "declaration" in node ? node.declaration : node;
    if (node.type === "ExportNamedDeclaration" && declaration?.type === "VariableDeclaration") {
      for (const declarator of declaration.declarations) {
        for (const variable of declaredIn(parsed, declarator)) {
          // An empty pattern lets an assignment stand between two declarators.
          edits.push(insertion(declarator.end, `, {} = (${assignments(variable.name).join()}, 0)`));
          const uses = usesOf(variable).filter((use) => !isInExportList(use));
          edits.push(...uses.map((use) => parsed.replace(use, fieldOf("__exports", variable.name))));
        }
      }
      edits.push(insertion(node.end, ";"));
    } else if (declaration?.type === "FunctionDeclaration") hoisted.add(declaration.id?.name ?? DEFAULT);
    else if (node.type === "ExportDefaultDeclaration" && namesOf.has(DEFAULT))
      edits.push(insertion(node.end, `;${assignments(DEFAULT).join()};`));
    else for (const variable of declaredIn(parsed, declaration)) publish(variable, node);
  }

  const declared = [...exports.keys()].filter(
    (name) => name !== "default" && !locals.some((each) => each.name === name && hoisted.has(each.local)),
  );
  const opening = [
    ...declared.map((name) => `${fieldOf("__exports", name)} = void 0`),
    ...[...hoisted].flatMap(assignments),
  ];
  return { opening: opening.map((statement) => `${statement};`).join(""), edits };
}
