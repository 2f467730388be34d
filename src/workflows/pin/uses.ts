// What a module's scripts need from the project's other files, found by syntax alone.
import type { Class, Function as FunctionNode, Node } from "@babel/types";
import type { Code } from "../../core/code/syntax";
import type { EdgeName } from "../../core/script/edges";
import { isTypeScript } from "../../run/loader/files";
import type { Tree } from "../../run/versions/tree";
import { providersIn } from "../../search/edges/react/providers";
import { codeOf, linksOf, originOf, type Export } from "../../search/knowledge/links";
import { nameOf, nodesIn } from "../../search/knowledge/nodes";
import { isAmongTests, textsOf } from "../../search/knowledge/project-texts";
import { SceneNames } from "../../search/knowledge/scene-names";
import { scenesFor, type Use } from "../../search/knowledge/scenes";

interface Declared {
  readonly file: string;
  readonly node: Node;
}

const MAX_CLASSES = 12;
const BUILT_IN: object[] = [Array, String, Number, Map, Set, Date, RegExp, Promise, Function].map(
  (each) => each.prototype as object,
);

/** `enums` gives the numeric enum that a field or a function of some name always holds or returns. */
export function usesFor(
  tree: Tree,
  code: Code,
  name: string,
  focus?: readonly string[],
): { uses: Use[]; enums: Record<string, string> } {
  const names = new SceneNames(tree, code.file, name);
  for (const use of scenesFor(tree, code.file, name, focus).flatMap(({ uses }) => uses))
    names.uses.set(use.name, use);
  const wanted = isTypeScript(code.file) ? namedByTypes(tree, code) : fittingParameters(tree, code);
  for (const each of wanted.slice(0, MAX_CLASSES)) names.pathOf(each);
  const uses = [...names.uses.values()];
  const own = [...linksOf(tree, code).exports.keys()].map((exported) => ({
    name: exported === "default" ? name : exported,
    file: code.file,
    exported,
  }));
  return { uses, enums: enumsAmong(tree, [...own, ...uses]) };
}

/** At an edge, scripts name only the providers around a component. */
export function usesAt(edge: EdgeName, tree: Tree, code: Code): Use[] {
  const isOwn = (use: Use): boolean => use.file === code.file && use.package === undefined;
  return edge === "react" ? providersIn(tree).flatMap(({ uses }) => uses.filter((use) => !isOwn(use))) : [];
}

/** The imported files whose functions all do nothing but throw, as those do that must not be called in a test. */
export function throwingImportsOf(tree: Tree, code: Code): string[] {
  return [...new Set(textsOf(tree).sources.importedBy(code.file))].filter((file) => {
    const functions = nodesOf(tree, file)
      .filter(isFunction)
      .filter((each) => !isConstructor(each));
    const onlyThrows = ({ body }: FunctionNode): boolean =>
      body.type === "BlockStatement" && body.body[0]?.type === "ThrowStatement";
    return functions.length > 0 && functions.every(onlyThrows);
  });
}

function namedByTypes(tree: Tree, code: Code): Export[] {
  const found: Export[] = [];
  const queue: Declared[] = exportsOf(tree, code.file);
  for (const { file, node } of queue) {
    if (found.length >= MAX_CLASSES) break;
    const isType = node.type === "TSInterfaceDeclaration" || node.type === "TSTypeAliasDeclaration";
    for (const part of (isType ? [node] : parametersOf(node)).flatMap((each) => nodesIn(each))) {
      const reference =
        part.type === "TSTypeReference"
          ? part.typeName
          : part.type === "TSExpressionWithTypeArguments"
            ? part.expression
            : undefined;
      const next = declarationOf(tree, file, reference);
      if (!next || queue.some((each) => each.node === next.node)) continue;
      queue.push(next);
      if (next.file !== code.file && canBeMade(next.node))
        found.push(
          ...exportsOf(tree, next.file)
            .filter((each) => each.node === next.node)
            .slice(0, 1),
        );
    }
  }
  return found;
}

/** JavaScript names no types, but a class with every method that is called on a parameter will fit it. */
function fittingParameters(tree: Tree, code: Code): Export[] {
  const needs = nodesIn(code.program)
    .filter(isFunction)
    .flatMap(({ params, body }) =>
      params.map((parameter) =>
        methodsCalledOn(nameOf(parameter.type === "AssignmentPattern" ? parameter.left : parameter), body),
      ),
    );
  const others = textsOf(tree).texts.filter(
    ({ file, text }) => file !== code.file && !isAmongTests(tree, file) && /\bclass\b/.test(text),
  );
  return needs
    .filter((methods) => methods.length > 0)
    .flatMap((methods) =>
      others
        .filter(({ text }) => methods.every((method) => text.includes(method)))
        .flatMap(({ file }) => exportsOf(tree, file))
        .filter(
          ({ node }) =>
            isClass(node) &&
            methods.every((method) => node.body.body.some((each) => nameOf(each) === method)),
        )
        .slice(0, 1),
    );
}

function methodsCalledOn(parameter: string | undefined, body: Node): string[] {
  return nodesIn(body)
    .flatMap((node) => ("callee" in node && "object" in node.callee ? node.callee : []))
    .flatMap((callee) =>
      callee.object.type === "Identifier" && callee.object.name === parameter ? (nameOf(callee) ?? []) : [],
    )
    .filter((method) => !BUILT_IN.some((prototype) => method in prototype));
}

function enumsAmong(tree: Tree, offered: readonly Use[]): Record<string, string> {
  const numeric = new Map<Node | undefined, string>();
  for (const use of offered) {
    const node = originOf(tree, use)?.node;
    if (node?.type !== "TSEnumDeclaration" || node.const) continue;
    if (
      !nodesIn(node).some(
        (each) =>
          each.type === "TSEnumMember" && /^(?:String|Template)Literal$/.test(each.initializer?.type ?? ""),
      )
    )
      numeric.set(node, use.name);
  }
  const byName = new Map<string, string | undefined>();
  for (const file of numeric.size > 0 ? new Set(offered.map((use) => use.file)) : [])
    for (const node of nodesOf(tree, file)) {
      const [name, type] = namedTypeOf(node) ?? [];
      if (name === undefined) continue;
      const inner = type?.type === "TSTypeAnnotation" ? type.typeAnnotation : undefined;
      const held = numeric.get(
        declarationOf(tree, file, inner?.type === "TSTypeReference" ? inner.typeName : undefined)?.node,
      );
      byName.set(name, byName.has(name) && byName.get(name) !== held ? undefined : held);
    }
  return Object.fromEntries([...byName].filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/** A field's name and type, or a function's name and return type. */
function namedTypeOf(node: Node): [string | undefined, Node | null | undefined] | undefined {
  switch (node.type) {
    case "ClassProperty":
    case "TSPropertySignature":
    case "TSMethodSignature":
      return [nameOf(node), node.typeAnnotation];
    case "TSParameterProperty": {
      const parameter = node.parameter.type === "AssignmentPattern" ? node.parameter.left : node.parameter;
      return parameter.type === "Identifier" ? [parameter.name, parameter.typeAnnotation] : undefined;
    }
    case "ClassMethod":
      return node.kind === "set" ? undefined : [nameOf(node), node.returnType];
    case "FunctionDeclaration":
      return [nameOf(node.id), node.returnType];
    case "VariableDeclarator":
      return node.init && isFunction(node.init) ? [nameOf(node.id), node.init.returnType] : undefined;
    default:
      return undefined;
  }
}

function declarationOf(tree: Tree, file: string, reference: Node | undefined): Declared | undefined {
  if (reference?.type !== "Identifier") return undefined;
  const { imports, declared } = linksOf(tree, codeOf(tree, file));
  const imported = imports.get(reference.name);
  const found = imported ? originOf(tree, imported) : { file, node: declared.get(reference.name) };
  return found?.node && { file: found.file, node: found.node };
}

function exportsOf(tree: Tree, file: string): (Export & Declared)[] {
  return [...linksOf(tree, codeOf(tree, file)).exports.keys()].flatMap((exported) => {
    const origin = originOf(tree, { file, exported });
    return origin?.node ? { ...origin, node: origin.node } : [];
  });
}

function parametersOf(node: Node): Node[] {
  if (isFunction(node)) return node.params;
  if (!isClass(node)) return [];
  return node.body.body
    .filter(
      (each) =>
        each.type !== "ClassPrivateMethod" &&
        !("accessibility" in each && /^pr/.test(each.accessibility ?? "")),
    )
    .flatMap((each) => parametersOf(each.type === "ClassProperty" ? (each.value ?? each) : each));
}

/** A record does as well as a class with neither methods nor a constructor's parameters. */
function canBeMade(node: Node): boolean {
  if (node.type === "TSEnumDeclaration") return !node.const && !node.declare;
  if (!isClass(node) || ("abstract" in node && node.abstract)) return false;
  return node.body.body.some((each) => isFunction(each) && (!isConstructor(each) || each.params.length > 0));
}

function nodesOf(tree: Tree, file: string): Node[] {
  const code = codeOf(tree, file);
  return code ? nodesIn(code.program) : [];
}

function isClass(node: Node): node is Class {
  return node.type === "ClassDeclaration" || node.type === "ClassExpression";
}

function isFunction(node: Node): node is FunctionNode {
  return "params" in node && "body" in node;
}

function isConstructor(node: Node): boolean {
  return node.type === "ClassMethod" && node.kind === "constructor";
}
