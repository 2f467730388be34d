// Reads a file of the project's tests, and rewrites it so that a rehearsal can run any one of them, with small changes.
import type { CallExpression, ImportDeclaration, Node } from "@babel/types";
import { applyEdits, keepingLines, type Edit } from "../../core/code/edits";
import { contains } from "../../core/code/mutants";
import { namesAModule, placesIn, rangeOf, textOf, type Code, type Place } from "../../core/code/syntax";
import { TEST_GLOBALS, TEST_LIBRARY, type Literal } from "../../core/test-variant";
import { isTypeScript } from "../../run/loader/files";
import { RUNNING } from "../../run/running";
import { nameOf, namesDeclaredBy } from "../knowledge/nodes";
import { callSiteOf, writtenValueOf, type CallSite } from "./call-sites";
import { setUpIn } from "./set-up";

/** Something in a test that can be changed. `role` is the same for values that could take each other's place. */
export type Site = { readonly place: string } & (
  | { readonly kind: "literal"; readonly value: Literal; readonly role: string }
  | { readonly kind: "record"; readonly keys: readonly string[] }
  | { readonly kind: "callback" | "statement" }
  | CallSite
);

interface Test {
  /** With its title and its set-up. */
  readonly text: string;
  readonly sites: readonly Site[];
}

export interface TestFile {
  readonly name: string;
  readonly code: Code;
  readonly rewritten: string;
  /** By each test's line. */
  readonly tests: ReadonlyMap<number, Test>;
}

export const REHEARSAL = `globalThis[Symbol.for("${RUNNING.description}")].rehearsal()`;

export const DECLARES_A_TEST = /^(?:it|tape|(?:\w+\.)?test)(?:$|\.(?:only|concurrent|serial|each)\b)/;
const ASSERTS = /\.should\b|^expect\(|\.expect$/;
/** These assert, or need to be called by their own names. */
const KEEPS_ITS_CALL = /^(?:assert|expect|should|jest|vi|done|require|eval)\b|\.(?:end|then|catch)$/;

export function testFileOf(name: string, code: Code): TestFile {
  const places = placesIn(code.program);
  const declarations = places.filter(
    ({ node, parent }) =>
      isFunction(node) &&
      parent.type === "CallExpression" &&
      DECLARES_A_TEST.test(textOf(code, parent.callee)),
  );
  const bodies = declarations.map(({ node }) => node);
  const setUp = setUpIn(code, bodies).filter(
    ({ functions, serves }) => functions.length > 0 && bodies.some(serves),
  );
  const varied = [...bodies, ...setUp.flatMap(({ functions }) => functions)];
  const sites = new Map(varied.map((node) => [node, sitesIn(node, bodies, code)]));
  const [tests, edits] = [new Map<number, Test>(), places.flatMap(assertionEdits)];
  for (const { node, parent } of declarations) {
    const line = parent.loc?.start.line ?? 0;
    const parts = [node, ...setUp.flatMap(({ functions, serves }) => (serves(node) ? functions : []))];
    tests.set(line, {
      text: [parent, ...parts.slice(1)].map((part) => textOf(code, part)).join("\n"),
      sites: parts.flatMap((part) => sites.get(part) ?? []).map(([, site]) => site),
    });
    edits.push(...around(node, `__test.lines(${line}, ${parent.loc?.end.line}, `));
  }
  edits.push(...[...sites.values()].flat().flatMap(([node, site]) => siteEdits(node, site)));
  const imports = code.program.body.filter(
    (node): node is ImportDeclaration =>
      node.type === "ImportDeclaration" && TEST_LIBRARY.test(node.source.value),
  );
  const declared = new Set<string | undefined>(code.program.body.flatMap(namesDeclaredBy));
  const free = TEST_GLOBALS.filter((each) => !declared.has(each));
  // On the line of what follows, so that no line moves. Directives must stay first.
  const { start } = rangeOf(code.program.body[0] ?? code.program);
  const opening = `;const __test = ${REHEARSAL}.open(${JSON.stringify(name)}), { ${free.join(", ")} } = __test.globals;`;
  const bindings = imports.map((node) => bindingsOf(node, `__test.module(${textOf(code, node.source)})`));
  const prelude = { start, end: start, text: opening + bindings.join("") };
  const blanks = imports.map((node) => keepingLines(rangeOf(node), textOf(code, node), ""));
  return {
    name,
    code,
    tests,
    rewritten: applyEdits(code.source, [prelude, ...blanks, ...lenientImportsIn(code), ...outerFirst(edits)]),
  };
}

/** What a test expects is left alone, since nothing checks it. Its subtests have sites of their own. */
function sitesIn(test: Node, tests: readonly Node[], code: Code): [Node, Site][] {
  const places = placesIn(test);
  const t = tests.includes(test) && "params" in test ? nameOf(test.params[0]) : undefined;
  const isOfT = (callee: string): boolean => callee.startsWith(`${t}.`);
  const expectedBy = ({ callee, arguments: given }: CallExpression): Node[] => {
    const name = textOf(code, callee);
    if (isOfT(name) || /^assert\b/.test(name)) return given.slice(1);
    return ASSERTS.test(name) ? given : [];
  };
  const subtests = tests.filter((each) => each !== test && contains(rangeOf(test), rangeOf(each)));
  const expected = places
    .flatMap(({ node }) => (node.type === "CallExpression" ? expectedBy(node) : []))
    .filter((each) => !isFunction(each))
    .concat(subtests)
    .map(rangeOf);
  return places.flatMap((place): [Node, Site][] => {
    const { node } = place;
    if (expected.some((range) => contains(range, rangeOf(node)))) return [];
    if (node.type === "CallExpression") {
      const callee = textOf(code, node.callee);
      const found =
        ASSERTS.test(callee) || KEEPS_ITS_CALL.test(callee) || isOfT(callee) ? undefined : callSiteOf(node);
      return found ? [found] : [];
    }
    const site = siteAt(place);
    return site ? [[node, site]] : [];
  });
}

function siteAt({ node, parent, key }: Place): Site | undefined {
  const place = `${node.loc?.start.line}:${(node.loc?.start.column ?? 0) + 1}`;
  if (node.type === "ExpressionStatement") return { place, kind: "statement" };
  if (!/^(?:arguments|value|elements|init|right)$/.test(key) || namesAModule({ node, parent, key }))
    return undefined;
  if (parent.type.startsWith("JSX")) return undefined;
  const value = writtenValueOf(node);
  if (value !== undefined) {
    const role = parent.type === "CallExpression" ? roleIn(parent, node) : (nameOf(parent) ?? key);
    return { place, kind: "literal", value, role };
  }
  if (node.type === "ObjectExpression")
    return { place, kind: "record", keys: node.properties.flatMap((each) => nameOf(each) ?? []) };
  return isFunction(node) && key === "arguments" ? { place, kind: "callback" } : undefined;
}

/** In `set("Host", "a")`, the second value could be any other that follows "Host". */
function roleIn({ callee, arguments: given }: CallExpression, node: Node): string {
  const earlier = given.slice(0, given.indexOf(node as CallExpression));
  return [nameOf(callee), ...earlier.map((each) => (each.type === "StringLiteral" ? each.value : ""))].join();
}

interface Wrapping extends Edit {
  /** The length of the node that it opens. */
  readonly span?: number;
}

function siteEdits(node: Node, site: Site): Wrapping[] {
  const { kind, place } = site;
  if (kind === "call")
    return around(
      node,
      site.receiver === undefined
        ? `__test.callee("${place}", `
        : `__test.receiver("${place}", "${site.name}", `,
    );
  if (kind !== "statement") return around(node, `__test.at("${place}", `);
  const { start } = rangeOf(node);
  return [
    {
      start,
      end: start,
      span: Infinity,
      text: `for (let __left = __test.times("${place}"); __left > 0; __left--) `,
    },
  ];
}

function assertionEdits({ node }: Place): Wrapping[] {
  if (node.type === "MemberExpression" && !node.computed && nameOf(node) === "should")
    return around(node.object, "__test.globals.expect(");
  if (node.type !== "CallExpression" || node.callee.type !== "Identifier" || node.callee.name !== "require")
    return [];
  const [specifier] = node.arguments;
  const isLibrary = specifier?.type === "StringLiteral" && TEST_LIBRARY.test(specifier.value);
  return isLibrary ? [{ ...rangeOf(node.callee), text: "__test.module" }] : [];
}

function around(node: Node, opening: string): Wrapping[] {
  const { start, end } = rangeOf(node);
  return [
    { start, end: start, text: opening, span: end - start },
    { start: end, end, text: ")" },
  ];
}

function outerFirst(edits: readonly Wrapping[]): Edit[] {
  return edits.toSorted(({ span: a = 0 }, { span: b = 0 }) => Number(b > a) - Number(a > b));
}

/** Jest and Vitest let a test import a name that is gone. In TypeScript, a name may be a type, whose import must stay as it is. */
function lenientImportsIn(code: Code): Edit[] {
  return (isTypeScript(code.file) ? [] : code.program.body).flatMap((node, at) => {
    if (node.type !== "ImportDeclaration" || !node.source.value.startsWith(".")) return [];
    if (!node.specifiers.some(({ type }) => type === "ImportSpecifier")) return [];
    const whole = `import * as __module${at} from ${textOf(code, node.source)};`;
    const line = whole + bindingsOf(node, `__module${at}`, ".default");
    return keepingLines(rangeOf(node), textOf(code, node), line);
  });
}

function bindingsOf({ specifiers }: ImportDeclaration, module: string, itsDefault = ""): string {
  const bindings = specifiers.map(
    (each) =>
      `const ${each.local.name} = ${module}${each.type === "ImportSpecifier" ? `.${nameOf(each.imported)}` : itsDefault};`,
  );
  return bindings.join("");
}

function isFunction({ type }: Node): boolean {
  return type === "FunctionExpression" || type === "ArrowFunctionExpression";
}
