// What the project's files import and export, found by syntax alone.
import path from "node:path";
import type { Node } from "@babel/types";
import { parseCode, textOf, type Code } from "../../core/code/syntax";
import { foldersUpTo } from "../../core/paths";
import type { Tree } from "../../run/versions/tree";
import { nameOf } from "./nodes";
import { textsOf } from "./project-texts";

/** `exported` is an export's name, "default", or "*" for the whole module, which is also `module.exports`. */
export interface Export {
  readonly file: string;
  readonly exported: string;
}

export interface Links {
  readonly imports: ReadonlyMap<string, Export>;
  readonly exports: ReadonlyMap<string, Node | Export>;
  readonly declared: ReadonlyMap<string, Node>;
  /** The files whose exports are all passed on. */
  readonly stars: readonly string[];
}

const MAX_HOPS = 5;
const NO_LINKS: Links = { imports: new Map(), exports: new Map(), declared: new Map(), stars: [] };
const linksByCode = new WeakMap<Code, Links>();

export function codeOf(tree: Tree, file: string): Code | undefined {
  const text = textsOf(tree).sharedTextOf(file);
  return text === undefined ? undefined : parseCode(file, text);
}

/** The project's file that an import means. The package's own name means its source, where the build is not shared. */
export function fileFor(tree: Tree, specifier: string, importer: string): string | undefined {
  const { sources, sharedTextOf } = textsOf(tree);
  const find = (name: string, from: string): string[] => {
    try {
      const { file, isNative } = sources.resolve(name, from, "require");
      return isNative || sharedTextOf(file) === undefined ? [] : [file];
    } catch {
      return [];
    }
  };
  const inOwnPackage = (folder: string): string[] => {
    const manifest = path.join(folder, "package.json");
    const own = /"name"\s*:\s*"([^"]+)"/.exec(sharedTextOf(manifest) ?? "")?.[1];
    if (own === undefined || !`${specifier}/`.startsWith(`${own}/`)) return [];
    return ["./", "./src/"].flatMap((start) =>
      find(start + path.posix.join(".", specifier.slice(own.length)), manifest),
    );
  };
  return (
    find(specifier, importer)[0] ?? foldersUpTo(tree.root, path.dirname(importer)).flatMap(inOwnPackage)[0]
  );
}

export function requiredBy(node: Node | null | undefined): string | undefined {
  if (node?.type !== "CallExpression" || node.arguments[0]?.type !== "StringLiteral") return undefined;
  const { callee } = node;
  return callee.type === "Import" || (callee.type === "Identifier" && callee.name === "require")
    ? node.arguments[0].value
    : undefined;
}

export function linksOf(tree: Tree, code: Code | undefined): Links {
  if (!code) return NO_LINKS;
  const links = linksByCode.get(code) ?? readLinks(tree, code);
  linksByCode.set(code, links);
  return links;
}

/** Follows an export through the files that only pass it on, though not past `goal`. */
export function originOf(
  tree: Tree,
  wanted: Export,
  goal?: string,
  hops = 0,
): (Export & { node: Node | undefined }) | undefined {
  const { exports, imports, declared, stars } = linksOf(tree, codeOf(tree, wanted.file));
  const exported =
    wanted.exported === "default" && !exports.has("default") && exports.has("*") ? "*" : wanted.exported;
  const entry = exports.get(exported);
  if (wanted.file === goal)
    return entry || hops === 0 || exported === "*" ? { ...wanted, node: undefined } : undefined;
  if (hops > MAX_HOPS) return undefined;
  if (!entry) return stars.map((file) => originOf(tree, { file, exported }, goal, hops + 1)).find(Boolean);
  if ("file" in entry) return originOf(tree, entry, goal, hops + 1);
  const local = entry.type === "Identifier" ? entry.name : "";
  const imported = imports.get(local);
  return imported
    ? originOf(tree, imported, goal, hops + 1)
    : { file: wanted.file, exported, node: declared.get(local) ?? entry };
}

function readLinks(tree: Tree, code: Code): Links {
  const imports = new Map<string, Export>();
  const exports = new Map<string, Node | Export>();
  const declared = new Map<string, Node>();
  const stars: string[] = [];
  const find = (specifier: string | undefined): string | undefined =>
    specifier && fileFor(tree, specifier, code.file);
  const keyOf = (node: Node): string => (node.type === "StringLiteral" ? node.value : (nameOf(node) ?? ""));
  const required = (node: Node): Export | undefined => {
    const isMember = node.type === "MemberExpression";
    const file = find(requiredBy(isMember ? node.object : node));
    return file ? { file, exported: isMember ? keyOf(node) : "*" } : undefined;
  };
  const declare = (node: Node): string[] => {
    const pairs: [Node | null | undefined, Node | null | undefined][] =
      node.type === "VariableDeclaration"
        ? node.declarations.map(({ id, init }) => [id, init])
        : "id" in node
          ? [[node.id, node]]
          : [];
    return pairs.flatMap(([id, value]) => {
      const from = value && required(value);
      if (from && id?.type === "ObjectPattern")
        for (const each of id.properties)
          if (each.type === "ObjectProperty")
            imports.set(keyOf(each.value), { ...from, exported: keyOf(each) });
      if (id?.type !== "Identifier" || !value) return [];
      if (from) imports.set(id.name, from);
      else declared.set(id.name, value);
      return id.name;
    });
  };
  const assign = (target: string, value: Node): void => {
    const [match, key = "*"] = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(target) ?? [];
    if (match === undefined) return;
    const from = required(value);
    exports.set(key, from ?? value);
    if (key === "*" && from) stars.push(from.file);
    if (key === "*" && value.type === "ObjectExpression")
      for (const each of value.properties)
        if (each.type !== "SpreadElement")
          exports.set(
            keyOf(each),
            each.type === "ObjectProperty" ? (required(each.value) ?? each.value) : each,
          );
  };
  for (const node of code.program.body) {
    const file = "source" in node ? find(node.source?.value) : undefined;
    declare(node);
    if (node.type === "ImportDeclaration" && file)
      for (const each of node.specifiers) {
        const whole = each.type === "ImportDefaultSpecifier" ? "default" : "*";
        imports.set(each.local.name, {
          file,
          exported: each.type === "ImportSpecifier" ? keyOf(each.imported) : whole,
        });
      }
    if (node.type === "ExportAllDeclaration" && file) stars.push(file);
    if (node.type === "ExportDefaultDeclaration") {
      declare(node.declaration);
      exports.set("default", node.declaration);
    }
    if (node.type === "ExportNamedDeclaration") {
      for (const name of node.declaration ? declare(node.declaration) : [])
        exports.set(name, imports.get(name) ?? (declared.get(name) as Node));
      for (const each of node.specifiers) {
        const local = "local" in each ? each.local : undefined;
        exports.set(
          keyOf(each.exported),
          file ? { file, exported: local ? keyOf(local) : "*" } : (local ?? each),
        );
      }
    }
    if (node.type === "TSExportAssignment") assign("exports", node.expression);
    if (node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression")
      assign(textOf(code, node.expression.left), node.expression.right);
  }
  return { imports, exports, declared, stars };
}
