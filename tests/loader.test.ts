import { casesFile, Workspace } from "./workspace";

function textOf(files, name = "a.one") {
  const project = new Workspace(files);
  const { output } = project.assay("check");
  return project.has(`${name}.received.txt`) ? project.read(`${name}.received.txt`) : output;
}

const returning = (expression, preamble) =>
  casesFile(`run: async () => ${expression}, examples: { one: 1 }`, preamble);

test("tsconfig paths, inherited from another file, and .js names for TypeScript files", () => {
  expect(
    textOf({
      "tsconfig.json": `{ "extends": "./base.json" } // comment`,
      "base.json": `{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"] } } }`,
      "lib/a/index.ts": `export { b } from "../b.js";`,
      "lib/b.ts": `export enum b { Source = "source" }`,
      "lib/b.js": `exports.b = { Source: "stale build" };`,
      "a.cases.ts": returning("b.Source", `import { b } from "@lib/a";`),
    }),
  ).toBe("source");
});

test("sloppy CommonJS with a cycle, a computed require, JSON and __dirname", () => {
  expect(
    textOf({
      "lib/x.js": `#!/usr/bin/env node\nexports.n = 010; leaked = 1; exports.y = require("./" + "y"); if (require.main === module) throw 1;`,
      "lib/y.js": `module.exports = [require("./x").n, require("path").basename(__dirname), require("./d.json").d].join();`,
      "lib/d.json": `\ufeff{ "d": 4 }`,
      "a.cases.js": `module.exports = require("golden-assay").cases({ run: () => require("./lib/x").y, examples: { one: 1 } });`,
    }),
  ).toBe("8,lib,4");
});

test("ES modules are strict, and have import.meta, dynamic import and an ESM-only dependency", () => {
  expect(
    textOf({
      "package.json": `{ "type": "module" }`,
      "node_modules/only/package.json": `{ "type": "module", "exports": { "import": "./only.js" } }`,
      "node_modules/only/only.js": `export default "only";`,
      "late.mjs": `const __dirname = import.meta.url.split("/").pop(); export default [__dirname, (function () { return typeof this; })()];`,
      "a.cases.js": returning(
        `[only, (await import("./late.mjs")).default].join()`,
        `import only from "only";`,
      ),
    }),
  ).toBe("only,late.mjs,undefined");
});

test("a module loaded through createRequire is fresh too", () => {
  const preamble = `import { createRequire } from "node:module"; const require = createRequire(import.meta.url);`;
  const source = casesFile(`run: () => ++require("./n.cjs").n, examples: { first: 1, one: 1 }`, preamble);
  expect(textOf({ "n.cjs": "exports.n = 0;", "a.cases.js": source })).toBe("1\n");
});

test("the report points at the TypeScript line, and the file has no stack", () => {
  const project = new Workspace({
    "lib.ts": `interface A {\n  a: 1;\n}\n\nexport function f(): A {\n  throw new RangeError("no");\n}`,
    "a.cases.ts": returning("f()", `import { f } from "./lib";`),
  });
  expect(project.assay("check").stdout).toContain("at f (lib.ts:6:9)");
  expect(project.read("a.one.received.txt")).toBe("threw RangeError: no\n");
});
