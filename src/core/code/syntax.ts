import type { ParserPlugin } from "@babel/parser";
import type { Node, Program } from "@babel/types";
import { lazy } from "../lazy";

const babel = lazy(() => require("@babel/parser") as typeof import("@babel/parser"));

const NOT_RUN =
  /^(?:TS(?:Type(?!Assertion)|Interface|Declare|ImportEquals|IndexSignature)|ImportDeclaration)/;

const HOLDS_TYPES = new Set(["typeAnnotation", "returnType"]);

/** A search reads each file for its regions, its probes, its mutants and its constants, and again for each module. */
const parsedByFile = new Map<string, Code | undefined>();
const placesByProgram = new WeakMap<Node, readonly Place[]>();

export interface Code {
  readonly file: string;
  readonly source: string;
  readonly program: Program;
  readonly comments: readonly (Range & { readonly text: string })[];
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Undefined for what is not JavaScript, TypeScript or JSON that we can read. */
export function parseCode(file: string, source: string): Code | undefined {
  if (parsedByFile.get(file)?.source !== source) parsedByFile.set(file, parseAnew(file, source));
  return parsedByFile.get(file);
}

function parseAnew(file: string, source: string): Code | undefined {
  if (file.endsWith(".json")) return parseJson(file, source);
  const dialect: ParserPlugin[] = /\.[cm]?ts$/.test(file)
    ? ["typescript"]
    : file.endsWith(".tsx")
      ? ["typescript", "jsx"]
      : ["jsx"];
  try {
    const { program, comments } = babel().parse(source, {
      sourceType: "unambiguous",
      plugins: [...dialect, "decorators", "decoratorAutoAccessors"],
      allowReturnOutsideFunction: true,
      createParenthesizedExpressions: true,
      attachComment: false,
      errorRecovery: true,
    });
    return {
      file,
      source,
      program,
      comments: (comments ?? []).map((each) => ({ ...rangeOf(each), text: each.value })),
    };
  } catch {
    return undefined;
  }
}

/** JSON reads as a program of one expression. */
function parseJson(file: string, source: string): Code | undefined {
  try {
    const expression = babel().parseExpression(source, { errorRecovery: true });
    const body = [{ type: "ParenthesizedExpression", expression, ...rangeOf(expression) }];
    return { file, source, comments: [], program: { type: "Program", body } as unknown as Program };
  } catch {
    return undefined;
  }
}

/** Where a node hangs in the tree. */
export interface Place {
  readonly node: Node;
  readonly parent: Node;
  readonly key: string;
}

/** Every node that can run, each before its children. Types and imports are left out. */
export function placesIn(root: Node): readonly Place[] {
  const known = placesByProgram.get(root);
  if (known !== undefined) return known;
  const places: Place[] = [];
  const visit = (node: unknown, parent: Node, key: string): void => {
    if (!isNode(node) || NOT_RUN.test(node.type) || ("declare" in node && node.declare)) return;
    places.push({ node, parent, key });
    visitChildren(node);
  };
  const visitChildren = (parent: Node): void => {
    for (const key of Object.keys(parent)) {
      const value: unknown = Reflect.get(parent, key);
      if (typeof value !== "object" || HOLDS_TYPES.has(key)) continue;
      if (Array.isArray(value)) for (const each of value) visit(each, parent, key);
      else visit(value, parent, key);
    }
  };
  visitChildren(root);
  if (root.type === "Program") placesByProgram.set(root, places);
  return places;
}

export function rangeOf({ start, end }: Pick<Node, "start" | "end">): Range {
  return { start: start ?? 0, end: end ?? 0 };
}

export function textOf({ source }: Code, node: Node): string {
  return source.slice(node.start ?? 0, node.end ?? 0);
}

export function namesAModule({ parent, key }: Place): boolean {
  if (parent.type !== "CallExpression")
    return key === "source" || /^(?:ImportAttribute|ExportSpecifier)$/.test(parent.type);
  const { callee } = parent;
  return callee.type === "Import" || (callee.type === "Identifier" && callee.name === "require");
}

export function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && "type" in value;
}
