import { casesFile, testNeeding, Workspace } from "./workspace";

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

const hasOpenssl = new Workspace().run("openssl", ["version"]).status === 0;

testNeeding("openssl, to make a certificate", hasOpenssl)(
  "NODE_EXTRA_CA_CERTS is trusted by the code under test, and only when set",
  () => {
    const run = `() => new Promise((done) => {
    const server = https.createServer({ key: fs.readFileSync("key.pem"), cert: fs.readFileSync("cert.pem") }, (_, reply) => reply.end("trusted"));
    server.listen(0, "127.0.0.1", () =>
      fetch("https://127.0.0.1:" + server.address().port).then((reply) => reply.text(), (error) => error.cause.code).then(done));
  })`;
    const project = new Workspace({
      "a.cases.ts": casesFile(
        `run: ${run}, examples: { it: 1 }`,
        `import fs from "node:fs"; import https from "node:https";`,
      ),
    });
    const flags =
      "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    project.run("openssl", flags.split(" "));
    project.assay("check");
    expect(project.read("a.it.received.txt")).toBe("DEPTH_ZERO_SELF_SIGNED_CERT");
    project.assay("check", { env: { NODE_EXTRA_CA_CERTS: project.path("cert.pem") } });
    expect(project.read("a.it.received.txt")).toBe("trusted");
  },
);

test("a module may reassign its exports", () => {
  const project = new Workspace({
    "m.js": `exports = module.exports = () => "M";`,
    "a.cases.js": `module.exports = { run: require("./m"), examples: { it: 1 } };`,
  });
  expect(project.pin().read("a.it.approved.txt")).toBe("M");
});

test.each([
  ["only as examples", `import rows from "./rows.json";`, "(n) => n"],
  ["in run too", `import rows from "./rows.json";`, "() => rows.it"],
  ["by the code under test too", `import rows from "./rows.json"; import { first } from "./first";`, "first"],
  ["through the definition", `import rows from "./rows.json";`, "function () { return this.examples.it; }"],
])("a JSON file that is used %s is whole for whoever reads it", (_, imports, run) => {
  const project = new Workspace({
    "rows.json": `{ "it": 7 }`,
    "first.ts": `import rows from "./rows.json"; export const first = () => rows.it;`,
    "a.cases.ts": casesFile(`run: ${run}, examples: rows`, imports),
  });
  expect(project.pin().read("a.it.approved.txt")).toBe("7\n");
});
