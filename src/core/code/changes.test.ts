import { changesBetween } from "./changes";
import { parseCode } from "./syntax";

const linesChanged = (before, after) =>
  changesBetween({ before: parseCode("a.ts", before), after: parseCode("a.ts", after) }).lines.map(
    (pair) => pair.after?.line ?? -pair.before.line,
  );

test.each([
  ["comments", "a(1);", "// why\na(/* one */ 1);"],
  ["layout and quotes", `if (a) b({ 'c': 'd' }, 0x10)`, `if ((a)) {\n  b(\n{ c: "d", },\n16);\n}`],
  [
    "types",
    "class A { f(a, b) { return a.c; } }",
    "import type { T } from 't';\ninterface I {}\nclass A<U> implements I { private f(this: I, a: T, b?: U): 1 { return (a as I)!.c; } }",
  ],
])("%s are no change", (_, before, after) => {
  expect(linesChanged(before, after)).toEqual([]);
});

test.each([
  ["an operator", "a;\nb < c;", "a;\nb <= c;", [2]],
  ["async", "function f() {\na;\n}", "async function f() {\na;\n}", [1]],
  ["a pattern's flag", "/a/", "/a/i", [1]],
  ["optional chaining", "a?.b.c", "a?.b?.c", [1]],
  ["an import", `import a from "a"`, `import a from "b"`, [1]],
  ["null", "a = null", "a = 0", [1]],
  ["a hole", "[a] = b", "[, a] = b", [1]],
  ["one argument of many", "f(\na,\nb,\nc,\nd);", "x;\nf(\na,\nx,\nc,\nd);", [1, 4]],
  ["a removed statement", "a;\nb();\nc;", "a;\nc;", [-2]],
  [
    "a statement that left its block",
    "if (a) { b; c;\nd; }",
    "if (a) { b; c; }\nd;",
    expect.arrayContaining([expect.any(Number)]),
  ],
])("%s is a change", (_, before, after, lines) => {
  expect(linesChanged(before, after)).toEqual(lines);
});
