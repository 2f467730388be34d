import type { Node, Program } from "@babel/types";
import { parseCode, placesIn } from "../../core/code/syntax";
import { isInstalled, readSource } from "../../run/loader/files";
import type { Sources } from "../../run/loader/sources";
import { assignmentsIn, declarationsIn, pathOf } from "./names";
import { OutlineReader } from "./outline-reader";
import { memberOf, outline, withMembers, type Outline } from "./module-outline";

type Imported = (specifier: string) => Outline;

/** What importing a file would give, following its re-exports. Undefined if it exports nothing. */
export function readExports(file: string, program: Program, sources: Sources): Outline | undefined {
  const read = new Map([[file, outline("unknown")]]);

  function exportsAt(current: string): Outline {
    const known = read.get(current);
    if (known !== undefined) return known;
    // Modules that import each other find this, and go no deeper.
    read.set(current, outline("unknown"));
    const code = parseCode(current, readSource(current));
    const found = (code && exportsOf(code.program, importedBy(current))) ?? outline("unknown");
    read.set(current, found);
    return found;
  }

  function importedBy(importer: string): Imported {
    return (specifier) => {
      const imported = projectFileFor(specifier, importer, sources);
      return imported === undefined ? outline("unknown") : exportsAt(imported);
    };
  }

  return exportsOf(program, importedBy(file));
}

function projectFileFor(specifier: string, importer: string, sources: Sources): string | undefined {
  try {
    const { file, isNative } = sources.resolve(specifier, importer, "require");
    return isNative || isInstalled(file) ? undefined : file;
  } catch {
    // A missing import is for `check` to report.
    return undefined;
  }
}

function exportsOf(program: Program, imported: Imported): Outline | undefined {
  const scope = new OutlineReader(new Map(declarationsIn(program.body)), assignmentsIn(program), imported);
  const assigned = program.body.find((node) => node.type === "TSExportAssignment");
  if (assigned) return scope.outlineOf(assigned.expression);
  const named = program.body.flatMap((node) => exportedBy(node, scope, imported));
  if (named.length > 0) return outline("data", { members: new Map(named) });
  return commonJsExportsOf(program, scope);
}

function exportedBy(node: Node, scope: OutlineReader, imported: Imported): [string, Outline][] {
  if ("exportKind" in node && node.exportKind === "type") return [];
  if (node.type === "ExportDefaultDeclaration") return [["default", scope.outlineOf(node.declaration)]];
  if (node.type === "ExportAllDeclaration")
    return [...imported(node.source.value).members].filter(([name]) => name !== "default");
  if (node.type !== "ExportNamedDeclaration") return [];
  if (node.declaration) return declarationsIn([node]).map(([name]) => [name, scope.outlineOfName(name)]);

  const source = node.source && imported(node.source.value);
  return node.specifiers.map((specifier) => {
    const { exported } = specifier;
    const name = exported.type === "Identifier" ? exported.name : exported.value;
    if (specifier.type !== "ExportSpecifier") return [name, source ?? outline("unknown")];
    if (specifier.exportKind === "type") return [name, outline("type")];
    return [name, source ? memberOf(source, specifier.local.name) : scope.outlineOf(specifier.local)];
  });
}

function commonJsExportsOf(program: Program, scope: OutlineReader): Outline | undefined {
  const nodes = placesIn(program).map(({ node }) => node);
  if (!nodes.some(isExportsObject)) return undefined;
  const additions = nodes.flatMap((node): Node[] => {
    if (node.type === "VariableDeclarator") return node.init && isExportsObject(node.init) ? [node.id] : [];
    if (node.type !== "CallExpression" || pathOf(node.callee)?.join(".") !== "Object.assign") return [];
    const [target, ...sources] = node.arguments;
    return target && isExportsObject(target) ? sources : [];
  });
  return additions.reduce(
    (exports, addition) => withMembers(exports, scope.outlineOf(addition).members),
    scope.outlineOfName("exports"),
  );
}

function isExportsObject(node: Node): boolean {
  return pathOf(node.type === "AssignmentExpression" ? node.left : node)?.join() === "exports";
}
