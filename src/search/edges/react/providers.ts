// The providers that a project wraps its components in.
import type { JSXOpeningElement } from "@babel/types";
import { parseCode, placesIn, type Code } from "../../../core/code/syntax";
import { list, named, record, type Expression, type Field } from "../../../core/script/script";
import type { Tree } from "../../../run/versions/tree";
import { linksOf } from "../../knowledge/links";
import { literalOf } from "../../knowledge/nodes";
import { isAmongTests, textsOf } from "../../knowledge/project-texts";
import type { Use } from "../../knowledge/scenes";

export interface Provider {
  readonly expression: Expression;
  /** What the cases file must import for it. */
  readonly uses: readonly Use[];
}

const WRAPS = /Provider$|^(?:Browser|Hash|Memory)Router$/;
const MAX_PROVIDERS = 6;

/** The outermost first. One whose props are not imported or written out cannot be mounted elsewhere, and is left out. */
export function providersIn(tree: Tree): Provider[] {
  const texts = textsOf(tree).texts.filter(
    ({ file, text }) =>
      /<\w*(?:Provider|Router)\b/.test(text) && !file.endsWith(".md") && !isAmongTests(tree, file),
  );
  const isEntry = ({ text }: { text: string }): number =>
    Number(/\bcreateRoot\(|ReactDOM\.render\(/.test(text));
  const all = texts
    .sort((a, b) => isEntry(b) - isEntry(a))
    .flatMap(({ file, text }) => {
      const code = parseCode(file, text);
      return code
        ? placesIn(code.program).flatMap(
            ({ node }) => (node.type === "JSXOpeningElement" && providerOf(node, code, tree)) || [],
          )
        : [];
    });
  return [...new Map(all.map((each) => [each.uses[0]?.name, each])).values()].slice(0, MAX_PROVIDERS);
}

function providerOf(
  { name: tag, attributes }: JSXOpeningElement,
  code: Code,
  tree: Tree,
): Provider | undefined {
  const own = tag.type === "JSXIdentifier" ? useNamed(tag.name, code, tree) : undefined;
  if (own === undefined || !WRAPS.test(own.exported === "default" ? own.name : own.exported))
    return undefined;
  const uses = [own];
  const fields = attributes.map((attribute): Field | undefined => {
    if (attribute.type !== "JSXAttribute" || attribute.name.type !== "JSXIdentifier") return undefined;
    const node =
      attribute.value?.type === "JSXExpressionContainer" ? attribute.value.expression : attribute.value;
    const use = node?.type === "Identifier" ? useNamed(node.name, code, tree) : undefined;
    if (use) uses.push(use);
    const value = use ? named(use.name) : literalOf(node);
    return value && [attribute.name.name, value];
  });
  if (!fields.every((field) => field !== undefined)) return undefined;
  return {
    uses,
    expression: fields.length === 0 ? named(own.name) : list([named(own.name), record(fields)]),
  };
}

function useNamed(name: string, code: Code, tree: Tree): Use | undefined {
  const { imports, exports } = linksOf(tree, code);
  const own = imports.get(name) ?? (exports.has(name) ? { file: code.file, exported: name } : undefined);
  if (own) return { name, ...own };
  for (const node of code.program.body) {
    const specifier =
      node.type === "ImportDeclaration"
        ? node.specifiers.find(({ local }) => local.name === name)
        : undefined;
    if (
      node.type === "ImportDeclaration" &&
      specifier?.type === "ImportSpecifier" &&
      specifier.imported.type === "Identifier"
    )
      return { name, file: code.file, exported: specifier.imported.name, package: node.source.value };
  }
  return undefined;
}
