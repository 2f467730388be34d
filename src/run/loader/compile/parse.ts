import type { AnyNode, Identifier, Program } from "acorn";
import type { Scope, Variable } from "eslint-scope";
import type { Edit } from "../../../core/code/edits";
import { lazy } from "../../../core/lazy";

const acorn = lazy(() => require("acorn") as typeof import("acorn"));
const walk = lazy(() => require("acorn-walk") as typeof import("acorn-walk"));
const scopes = lazy(() => require("eslint-scope") as typeof import("eslint-scope"));

/** Plain JavaScript, with what must be known of it to rewrite its imports and exports. */
export interface Parsed {
  readonly code: string;
  readonly program: Program;
  /** The variables that are declared at the top, imports included. */
  readonly variables: readonly Variable[];
  /** The names that it uses and does not declare. */
  readonly freeNames: ReadonlySet<string>;
  /** The names that it asks `typeof` about. */
  readonly testedNames: ReadonlySet<string>;
  /** The names of which it reads a field, as in `Colour.Red`. */
  readonly namesWithFields: ReadonlySet<string>;
  readonly hasTopLevelAwait: boolean;
  readonly hasImportMeta: boolean;
  /** What `import()` and `import.meta` become. */
  readonly importEdits: readonly Edit[];
  /** Puts a property, such as `a.b`, in the place of a variable, without changing what the code means. */
  readonly replace: (variable: Identifier, property: string) => Edit;
}

/** Throws a SyntaxError whose `pos` is its place. */
export function parse(code: string, sourceType: "module" | "script"): Parsed {
  const options = { ranges: true, allowReturnOutsideFunction: true, allowHashBang: true };
  const program = acorn().parse(code, { ...options, sourceType, ecmaVersion: "latest" });
  const [callees, shorthands, statementStarts] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const [testedNames, namesWithFields] = [new Set<string>(), new Set<string>()];
  const importEdits: Edit[] = [];
  let [hasTopLevelAwait, hasImportMeta] = [false, false];

  walk().fullAncestor(program, (node, _state, ancestors) => {
    const { start, end } = node;
    if (node.type === "ExpressionStatement") statementStarts.add(start);
    if (node.type === "CallExpression" && node.callee.type === "Identifier") callees.add(node.callee.start);
    if (node.type === "TaggedTemplateExpression" && node.tag.type === "Identifier")
      callees.add(node.tag.start);
    if (node.type === "ObjectExpression" || node.type === "ObjectPattern")
      for (const each of node.properties)
        if ("shorthand" in each && each.shorthand) shorthands.add(each.start);
    if (node.type === "UnaryExpression" && node.operator === "typeof" && node.argument.type === "Identifier")
      testedNames.add(node.argument.name);
    if (node.type === "MemberExpression" && node.object.type === "Identifier")
      namesWithFields.add(node.object.name);
    if (node.type === "ImportExpression")
      importEdits.push({ start, end: start + "import".length, text: "__assay.import" });
    if (node.type === "MetaProperty" && node.meta.name === "import") {
      importEdits.push({ start, end, text: "__assay.meta()" });
      hasImportMeta = true;
    }
    hasTopLevelAwait ||= awaits(node) && !ancestors.some(({ type }) => type.includes("Function"));
  });

  function replace({ start, end, name }: Identifier, property: string): Edit {
    if (shorthands.has(start)) return { start, end, text: `${name}: ${property}` };
    if (!callees.has(start)) return { start, end, text: property };
    // The call must get no `this`, and a statement must not start with a bracket, which would continue the last.
    return { start, end, text: `${statementStarts.has(start) ? "void 0, " : ""}(0, ${property})` };
  }

  // As a module, its top level is a scope like any other.
  const analysis = scopes().analyze(program as never, {
    ecmaVersion: 2022,
    sourceType: "module",
    fallback: "iteration",
  });
  const { variables, through } = analysis.scopes[1] as Scope;
  const freeNames = new Set(through.map(({ identifier }) => identifier.name));
  return {
    code,
    program,
    variables,
    freeNames,
    testedNames,
    namesWithFields,
    hasTopLevelAwait,
    hasImportMeta,
    importEdits,
    replace,
  };
}

/** Replaces a range, and keeps as many lines as it had. */
export function overwrite({ code }: Parsed, start: number, end: number, text: string): Edit {
  return { start, end, text: text + code.slice(start, end).replace(/[^\n]+/g, "") };
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** Source text for a field of an object. */
export function fieldOf(object: string, name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? `${object}.${name}` : `${object}[${JSON.stringify(name)}]`;
}

function awaits(node: AnyNode): boolean {
  return node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
}
