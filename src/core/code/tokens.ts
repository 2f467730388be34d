// Code as a sequence that comments, types and formatting do not alter.
import type { Node } from "@babel/types";
import { regionFinder, regionsOf } from "./regions";
import { isNode, rangeOf, type Code } from "./syntax";

/** What must happen for a piece of code to have run. */
export interface CodeSpot {
  /** Its region's place among the file's regions. */
  readonly region: number;
  /** The variable or field whose value it is part of. */
  readonly holder?: string;
  /** The table's row that it lies in. */
  readonly row?: string;
}

export interface Token extends CodeSpot {
  readonly label: string;
  readonly node: Node;
}

/** The label of a list's end, which shows what is inside what. */
export const END = "end";

const ONLY_TYPES =
  /^(?:TS(?:Type(?!Assertion)|Interface|Declare|IndexSignature|ExpressionWithType)|EmptyStatement)/;
const TRANSPARENT =
  /^(?:Parenthesized|TSAs|TSSatisfies|TSNonNull|TSInstantiation)Expression$|^TSTypeAssertion$/;
const STARTS_A_PHRASE = /(?:Statement|Declaration|Property|Method|Case|Directive)$/;
const HOLDS_PHRASES = /^(?:BlockStatement|ClassBody|SwitchStatement|SwitchCase|(?:Object|Array)Expression)$/;
const MEANINGFUL = [
  "operator",
  "kind",
  "async",
  "generator",
  "computed",
  "static",
  "prefix",
  "delegate",
  "await",
];

/** The tokens of each statement, field and item. What is nested in one starts a phrase of its own. */
export function phrasesOf(code: Code): Token[][] {
  const regions = regionsOf(code, 0);
  const regionAt = regionFinder({ ...code, regions });
  const phrases: Token[][] = [];
  const add = (token: Token, isFirst: boolean): void => {
    if (isFirst || phrases.length === 0) phrases.push([]);
    phrases.at(-1)?.push(token);
  };

  function spotOf(node: Node, outer: CodeSpot): CodeSpot {
    const { end } = rangeOf(node);
    const region = regionAt(node)?.id ?? outer.region;
    if (!("params" in node && "body" in node)) return { ...outer, region, ...namesGivenBy(node, outer) };
    // A change to a function's heading matters when it is called.
    const body = rangeOf(node.body);
    return {
      region:
        regions.find((each) => each.id > 0 && each.start >= body.start && each.end <= end)?.id ?? region,
    };
  }

  function visit(node: Node, parent: Node, key: string, outer: CodeSpot): void {
    if (isOnlyTypes(node)) return;
    const spot = spotOf(node, outer);
    const inner = unwrapped(node, parent);
    if (inner !== undefined) return visit(inner, parent, key, spot);
    const isPhrase = STARTS_A_PHRASE.test(node.type) || key === "elements";
    add({ ...spot, node, label: `${key} ${labelOf(node, parent, key)}` }, isPhrase);
    let hasList = false;
    for (const [field, value] of Object.entries(node)) {
      const isList = Array.isArray(value);
      hasList ||= isList && field !== "implements";
      for (const child of isList ? (value as unknown[]) : [value]) {
        if (isNode(child)) visit(child, node, field, spot);
        else if (isList) add({ ...spot, node, label: "hole" }, false);
      }
    }
    if (hasList) add({ ...spot, node, label: END }, HOLDS_PHRASES.test(node.type));
  }

  for (const node of [...(code.program.directives ?? []), ...code.program.body])
    visit(node, code.program, "body", { region: 0 });
  return phrases;
}

function isOnlyTypes(node: Node): boolean {
  if (node.type === "JSXText") return /^\s*\n\s*$/.test(node.value);
  if (node.type === "Identifier") return node.name === "this";
  const { importKind, exportKind, declare } = node as Partial<Record<string, unknown>> & Node;
  return ONLY_TYPES.test(node.type) || importKind === "type" || exportKind === "type" || declare === true;
}

/** What a node stands for, if it is only brackets, braces or a cast. */
function unwrapped(node: Node, parent: Node): Node | undefined {
  if (TRANSPARENT.test(node.type) && "expression" in node) return node.expression as Node;
  const isOptional =
    node.type === "BlockStatement" && /^(?:If|For\w*|(?:Do)?While)Statement$/.test(parent.type);
  return isOptional && node.body.length === 1 ? node.body[0] : undefined;
}

function labelOf(node: Node, parent: Node, key: string): string {
  const fields = node as Partial<Record<string, unknown>> & Node;
  if (key === "key" && !("computed" in parent && parent.computed) && node.type !== "PrivateName")
    return String(fields.name ?? fields.value);
  if (node.type === "TemplateElement") return node.value.raw.replaceAll("\r\n", "\n");
  if (node.type === "JSXText") return node.value.replace(/\s*\n\s*/g, "\n");
  const own = [fields.name, fields.value, fields.pattern, fields.flags].filter(
    (each) => typeof each !== "object",
  );
  const isChain = node.type.startsWith("Optional") && fields.optional;
  return [node.type, ...own, isChain, ...MEANINGFUL.map((name) => fields[name] || "")].join();
}

function namesGivenBy(node: Node, { holder, row }: CodeSpot): Pick<CodeSpot, "holder" | "row"> {
  if (node.type === "VariableDeclarator") return { holder: nameOf(node.id) };
  if (node.type === "AssignmentExpression") return { holder: nameOf(node.left) };
  if (/^Class(?:Private)?Property$/.test(node.type) && "key" in node) return { holder: nameOf(node.key) };
  return { holder, row: row ?? (node.type === "ObjectProperty" ? nameOf(node.key) : undefined) };
}

function nameOf(node: Node): string | undefined {
  if (node.type === "MemberExpression" || node.type === "PrivateName")
    return nameOf("property" in node ? node.property : node.id);
  return node.type === "Identifier" ? node.name : node.type === "StringLiteral" ? node.value : undefined;
}
