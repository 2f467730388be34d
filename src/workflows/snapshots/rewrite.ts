// Turns the snapshot assertions of one test file into matches.
import type { CallExpression, Node } from "@babel/types";
import { applyEdits, type Edit } from "../../core/code/edits";
import { contains } from "../../core/code/mutants";
import { placesIn, rangeOf, textOf, type Code } from "../../core/code/syntax";
import { groupBy } from "../../core/group-by";
import { nameOf } from "../../search/knowledge/nodes";

/** Snapshots are numbered within a test, so those of one test, or of one helper, move together or not at all. */
export interface Unit {
  readonly lines: readonly [first: number, last: number];
  /** Where its first assertion is. */
  readonly line: number;
  readonly count: number;
  readonly edits: readonly Edit[];
  readonly scrubs: boolean;
  readonly obstacle?: string;
}

export const SNAPSHOT_CALL = /\.to\w*Match\w*Snapshot\(/;
const MOVABLE = /^toMatch(?:Inline)?Snapshot$/;
const DECLARES_A_TEST = /^[fx]?(?:it|test)\b/;

export function unitsIn(code: Code): Unit[] {
  const places = placesIn(code.program);
  const functions = places.filter(({ node }) => "params" in node && "body" in node);
  const tests = places.filter(
    ({ node }) => node.type === "CallExpression" && DECLARES_A_TEST.test(textOf(code, node.callee)),
  );
  const calls = places.flatMap(({ node }) =>
    node.type === "CallExpression" &&
    node.callee.type === "MemberExpression" &&
    SNAPSHOT_CALL.test(`.${nameOf(node.callee)}(`)
      ? node
      : [],
  );
  const isAround =
    (call: Node) =>
    ({ node }: { node: Node }): boolean =>
      contains(rangeOf(node), rangeOf(call));
  const byHome = groupBy(
    calls,
    (call) => (tests.find(isAround(call)) ?? functions.findLast(isAround(call)))?.node ?? call,
  );
  return Array.from(byHome, ([home, own]): Unit => {
    const inFiles = own.filter((call) => nameOf(call.callee) === "toMatchSnapshot");
    const isHelper = !tests.some(({ node }) => node === home);
    // A test may call several helpers, so theirs are numbered through the whole file.
    const labelOf = (call: CallExpression): string | undefined =>
      isHelper
        ? calls.length > 1
          ? `helper ${calls.indexOf(call) + 1}`
          : undefined
        : inFiles.length > 1
          ? String(inFiles.indexOf(call) + 1)
          : undefined;
    const moves = own.map((call) => moveOf(call, labelOf(call), code));
    return {
      lines: [home.loc?.start.line ?? 0, home.loc?.end.line ?? 0],
      line: own[0]?.callee.loc?.end.line ?? 0,
      count: own.length,
      edits: moves.flatMap((move) => (typeof move === "string" ? [] : move)),
      scrubs: moves.some((move) => typeof move !== "string" && move.text.includes("scrubFields(")),
      obstacle: moves.find((move) => typeof move === "string"),
    };
  });
}

export function withMatches(code: Code, units: readonly Unit[], runner: string): string {
  const { source, program } = code;
  const usesImport = program.sourceType === "module" || /\.[cm]?tsx?$/.test(code.file) || runner === "vitest";
  const lines = [
    ...(source.includes(`golden-assay/${runner}`)
      ? []
      : [usesImport ? `import "golden-assay/${runner}";` : `require("golden-assay/${runner}");`]),
    ...(units.some(({ scrubs }) => scrubs) && !/\bscrubFields\b/.test(source)
      ? [
          usesImport
            ? `import { scrubFields } from "golden-assay";`
            : `const { scrubFields } = require("golden-assay");`,
        ]
      : []),
  ];
  // After the file's opening comment, which may be for the runner.
  const { start } = rangeOf(program.body[0] ?? program);
  const text = lines.map((line) => line + (source.includes("\r\n") ? "\r\n" : "\n")).join("");
  return applyEdits(source, [{ start, end: start, text }, ...units.flatMap(({ edits }) => edits)]);
}

/** The edit, or why there is none. */
function moveOf(call: CallExpression, number: string | undefined, code: Code): Edit | string {
  const name = nameOf(call.callee) ?? "";
  if (!MOVABLE.test(name)) return `${name} has no counterpart`;
  const isInline = name.includes("Inline");
  const [matchers, ...others] =
    call.arguments[0]?.type === "ObjectExpression" ? call.arguments : [undefined, ...call.arguments];
  const [text, extra] = others;
  // An argument that is not written out may hold property matchers.
  if (extra || (text && !/^(?:String|Template)Literal$/.test(text.type)))
    return "its arguments are not written out";
  const paths = matchers ? pathsIn(matchers, "$") : [];
  if (paths === undefined) return "its property matchers are not written out";
  const label = isInline ? undefined : text ? textOf(code, text) : number && JSON.stringify(number);
  const options =
    paths.length > 0
      ? `{ scrub: [scrubFields(${paths.map((each) => JSON.stringify(each)).join(", ")})] }`
      : undefined;
  const start = rangeOf(call.callee).end - name.length;
  return {
    start,
    end: rangeOf(call).end,
    text: `toMatchApproved${isInline ? "Inline" : ""}(${[label, options].filter(Boolean).join(", ")})`,
  };
}

/** Where an object holds matchers such as `expect.any(Date)`. Undefined if that cannot be told. */
function pathsIn(node: Node | null, path: string): string[] | undefined {
  if (node?.type === "CallExpression")
    return node.callee.type === "MemberExpression" && nameOf(node.callee.object) === "expect"
      ? [path]
      : undefined;
  if (node?.type.endsWith("Literal")) return [];
  const inner =
    node?.type === "ArrayExpression"
      ? node.elements.map((each, at) => pathsIn(each, `${path}[${at}]`))
      : node?.type === "ObjectExpression"
        ? node.properties.map((each) =>
            each.type === "ObjectProperty" && nameOf(each)
              ? pathsIn(each.value, `${path}.${nameOf(each)}`)
              : undefined,
          )
        : [undefined];
  return inner.includes(undefined) ? undefined : (inner.flat() as string[]);
}
