// A module gives what Node would give, or what the project's compiler and then Node would give.
import { Repository } from "./repository";
import { casesFile, Workspace } from "./workspace";

const tsconfig = (compilerOptions, more = {}) => ({
  "tsconfig.json": JSON.stringify({ compilerOptions, ...more }),
});
const COMMONJS = tsconfig({ module: "commonjs", target: "es2020", types: [], lib: ["es2020"] });
/** Only its version is read, for the defaults that it has. */
const TYPESCRIPT_5 = { "node_modules/typescript/package.json": `{ "version": "5.9.3" }` };
const SET_IN_PARENT = `class A { constructor() { this.init(); } init() {} } class B extends A { v!: string; init() { this.v = "set"; } } export const go = () => String(new B().v);`;
const DECORATED = `
import { Zone, type Kilos } from "./types"; import { Scale, Rates } from "./scale";
export const seen: string[] = [];
(Reflect as any).metadata = (key: string, value: any) => () => { if (key === "design:paramtypes") seen.push(value.map((type: any) => type.name).join()); };
const Injectable = (): ClassDecorator => () => undefined;
@Injectable()
export class Fees {
  constructor(scale: Scale, zone: Zone, kg: Kilos, rates: Rates) {}
  fee(kg: number) { return kg > 20 ? 12 : 5; }
}
export const go = () => seen.join();`;
const WITH_METADATA = {
  ...tsconfig({
    module: "commonjs",
    target: "es2021",
    experimentalDecorators: true,
    emitDecoratorMetadata: true,
    types: [],
    lib: ["es2021"],
  }),
  "types.ts": `export enum Zone { Home = "home" } export type Kilos = number;`,
  "scale.ts": "export class Scale {} export interface Rates {}",
  "m.ts": DECORATED,
};

/** Each project's first file named `m.*` exports `go`. */
const PROJECTS = {
  "a barrel in a cycle": [
    "ok",
    {
      "m.mjs": `export * from "./a.mjs"; export * from "./b.mjs";`,
      "a.mjs": `import * as all from "./m.mjs"; export const go = () => all.helper();`,
      "b.mjs": `export const helper = () => "ok";`,
    },
  ],
  "Node's default of compiled CommonJS": [
    "ok",
    {
      "m.mjs": `import d from "d"; export const go = () => d.default();`,
      "node_modules/d/index.js": `exports.__esModule = true; exports.default = () => "ok";`,
    },
  ],
  "a bundler's default of the same": [
    "ok",
    {
      "package.json": `{ "devDependencies": { "webpack": "5" } }`,
      "m.js": `import d from "d"; export const go = () => d();`,
      "node_modules/d/index.js": `exports.__esModule = true; exports.default = () => "ok";`,
    },
  ],
  "top-level await in a package": [
    "ok",
    {
      "m.mjs": `export const go = async () => (await import("d")).v;`,
      "node_modules/d/package.json": `{ "type": "module", "main": "i.js" }`,
      "node_modules/d/i.js": `export const v = await Promise.resolve("ok");`,
    },
  ],
  "top-level await under TypeScript with no config": [
    "ok",
    {
      "m.ts": `import { v } from "./late"; export const go = () => v;`,
      "late.ts": `export const v: string = await new Promise((done) => setTimeout(done, 1, "ok"));`,
    },
  ],
  "a folder named by a dot or a slash": [
    "index index",
    {
      "m.js": `exports.go = require("./lib/m").go;`,
      "lib.js": `exports.v = "file";`,
      "lib/index.js": `exports.v = "index";`,
      "lib/m.js": `exports.go = () => require(".").v + " " + require("../lib/").v;`,
    },
  ],
  "the import condition": [
    "import",
    {
      "m.mjs": `import { v } from "d"; export const go = () => v;`,
      "node_modules/d/package.json": `{ "exports": { "import": "./e.mjs", "require": "./c.cjs" } }`,
      "node_modules/d/e.mjs": `export const v = "import";`,
      "node_modules/d/c.cjs": `exports.v = "require";`,
    },
  ],
  "import.meta.resolve": [
    "m.mjs node:fs",
    {
      "m.mjs": `export const go = () => import.meta.resolve("./m.mjs").slice(-5) + " " + import.meta.resolve("fs");`,
    },
  ],
  "a query, which loads a module again": [
    "1 1 2",
    {
      "m.mjs": `export const go = async () => [(await import("./a.mjs?x")).next(), (await import("./a.mjs")).next(), (await import("./a.mjs?x")).next()].join(" ");`,
      "a.mjs": `let n = 0; export const next = () => ++n;`,
    },
  ],
  "require.main and module.paths": [
    "string true false",
    {
      "m.js": `exports.go = () => [typeof require.main.filename, Array.isArray(module.paths), require.main === module].join(" ");`,
    },
  ],
  "require.cache, emptied and filled": [
    "1 1 fake",
    {
      "m.js": `exports.go = () => { const id = require.resolve("./n"), first = ++require(id).n; delete require.cache[id]; const second = ++require(id).n; require.cache[id] = { exports: "fake" }; return [first, second, require(id)].join(" "); };`,
      "n.js": "exports.n = 0;",
    },
  ],
  "a name that a package has taught Node": [
    "ok",
    {
      "m.js": `const M = require("module"), old = M._resolveFilename; M._resolveFilename = (id, ...rest) => old(id.replace("@@", __dirname), ...rest); exports.go = () => require("@@/v");`,
      "v.js": `module.exports = "ok";`,
    },
  ],
  "imports in code with no semicolons, and in shorthand": [
    "1 undefined default",
    {
      "m.mjs": `import nameless, { a, self } from "./a.mjs"\nlet seen = { a }\nself()\nexport const go = () => [seen.a, typeof self(), ((a) => a)(nameless.name)].join(" ")`,
      "a.mjs": `export const a = 1; export function self() { return this } export default function () {}`,
    },
  ],
  "an ES module that asks for require, and one that uses __dirname": [
    "undefined string",
    {
      "m.mjs": `import { b } from "./b"; export const go = () => typeof require + " " + b;`,
      "b.js": `export const b = __dirname.constructor.name.toLowerCase();`,
    },
  ],
  "an ambient const enum": [
    "7",
    {
      ...COMMONJS,
      "k.d.ts": "declare const enum K { A = 7 }",
      "m.ts": "export const go = () => String(K.A);",
    },
  ],
  "a package's const enum": [
    "7",
    {
      ...COMMONJS,
      "node_modules/k/index.d.ts": "export declare const enum K { A = 7 }",
      "node_modules/k/index.js": "",
      "m.ts": `import { K } from "k"; export const go = () => String(K.A);`,
    },
  ],
  "TypeScript 5 with no interop": [
    "ok",
    {
      ...COMMONJS,
      ...TYPESCRIPT_5,
      "m.ts": `import * as d from "d"; export const go = () => d();`,
      "node_modules/d/index.js": `module.exports = () => "ok";`,
    },
  ],
  "TypeScript 5 with no target": [
    "set",
    { ...tsconfig({ module: "commonjs" }), ...TYPESCRIPT_5, "m.ts": SET_IN_PARENT },
  ],
  "TypeScript 6 with no target": [
    "undefined",
    { ...tsconfig({ module: "commonjs" }), "m.ts": SET_IN_PARENT },
  ],
  "a loop over a Set, compiled for ES5": [
    "0",
    {
      ...tsconfig({ target: "es5" }),
      ...TYPESCRIPT_5,
      "m.ts":
        "export const go = () => { let n = 0; for (const _ of new Set([1]) as any) n++; return String(n); };",
    },
  ],
  "a config's references": [
    "set",
    {
      "tsconfig.json": `{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }`,
      "tsconfig.app.json": COMMONJS["tsconfig.json"],
      "m.ts": SET_IN_PARENT,
    },
  ],
  "types passed on from a declaration file and from code": [
    "go",
    {
      ...COMMONJS,
      "k.d.ts": "export interface K {}",
      "t.ts": `export interface T {} throw new Error("tsc never loads this");`,
      "m.ts": `export { K } from "./k"; export { T } from "./t"; export const go = () => Object.keys(require("./m")).join();`,
    },
  ],
  "a namespace with a variable": [
    "1",
    {
      "m.ts":
        "namespace N { export let n = 0; export const up = () => n++; } export const go = () => (N.up(), String(N.n));",
    },
  ],
  "a function that is turned into text": [
    "6",
    {
      "m.ts": `import vm from "node:vm"; function thrice(n: number) { const add = (a: number) => a + n; return add(add(n)); } export const go = () => String(vm.runInNewContext("(" + thrice + ")(2)"));`,
    },
  ],
  "an export that other code replaces": [
    "2",
    {
      "m.ts": `import { twice } from "./rates"; export const go = () => { require("./rates").rate = () => 1; return String(twice()); };`,
      "rates.ts": "export const rate = () => 5; export const twice = () => 2 * rate();",
    },
  ],
  "decorator metadata": ["Scale,String,Number,Object", WITH_METADATA],
  "decorators on fields alone": [
    "name,page",
    {
      ...tsconfig({ module: "commonjs", target: "es2021", experimentalDecorators: true }),
      "m.ts": `const seen: string[] = []; const Rule = () => (_: object, key: string) => { seen.push(key); };
export class Form { @Rule() name: string; @Rule() page = 1; }
export const go = () => seen.join();`,
    },
  ],
  "styles, images and import.meta.env": [
    "tag undefined /a.svg svg <p> test /",
    {
      "m.jsx": `import "./tag.css"; import styles from "./tag.module.css"; import url, { ReactComponent } from "./a.svg"; import raw from "./a.html?raw"; export const go = () => [styles.tag, String(styles.gone), url, ReactComponent, raw, import.meta.env.MODE, import.meta.env.BASE_URL].join(" ");`,
      "tag.css": ".a { color: red }",
      "tag.module.css": `.tag:hover { background: url(x.gone) }`,
      "a.svg": "<svg/>",
      "a.html": "<p>",
    },
  ],
  "the same from TypeScript": [
    "tag /a.png",
    {
      ...COMMONJS,
      "m.ts": `import styles from "./a.module.scss"; export const go = () => styles.tag + " " + require("./a.png");`,
      "a.module.scss": "",
      "a.png": "",
    },
  ],
  "a script with no exports": [
    "12 13 {}",
    {
      "m.js": `const old = require("./old"); exports.go = () => { const first = old.fee(30); old.high = 13; return [first, new old.Till().fee(30), JSON.stringify(old)].join(" "); };`,
      "old.js": "var high = 12; function fee(n) { return n > 20 ? high : 5; } class Till { fee = fee }",
    },
  ],
  "the same, imported by name": [
    "5",
    {
      "m.mjs": `import { fee } from "./old.js"; export const go = () => String(fee(1));`,
      "old.js": "function fee(n) { return 5; }",
    },
  ],
};

function casesFor(files) {
  const entry = Object.keys(files).find((name) => /^m\./.test(name));
  return {
    ...files,
    "x.cases.cjs": `module.exports = { run: async () => (await import("./${entry}")).go(), examples: { it: 1 } };`,
  };
}

describe("what loads", () => {
  const project = new Workspace();
  const names = Object.keys(PROJECTS);
  for (const [index, name] of names.entries())
    new Workspace(casesFor(PROJECTS[name][1]), project.path(`${index}`));

  test.each(names)("%s", (name) => {
    const folder = new Workspace({}, project.path(`${names.indexOf(name)}`));
    const { output } = folder.assay("check");
    expect(folder.has("x.it.received.txt") ? folder.read("x.it.received.txt") : output).toBe(
      PROJECTS[name][0],
    );
  });
});

describe("the loader's own failure is never approvable text", () => {
  const stale = (extension) => ({
    [`a.${extension}`]: "export const old = 1;",
    [`m.${extension}`]: `import { old } from "./a.${extension}"; export const go = () => "loaded"; export const rare = () => old;`,
  });

  test.each(["mjs", "ts"])(
    "a stale import on an untaken branch, in .%s, crashes check and diff",
    (extension) => {
      const project = new Repository(casesFor(stale(extension)))
        .pin()
        .edit(`a.${extension}`, "old", "renamed");
      expect(project.assay("check")).toMatchObject({
        status: 2,
        stdout: expect.stringMatching(/m\.\w+: .* does not provide an export named 'old'/),
      });
      expect(project.assay("diff").status).not.toBe(0);
    },
  );

  test.each([
    [
      "a syntax error that the code catches",
      {
        "m.js": `exports.go = () => { try { require("./bad"); } catch (error) { return error.message; } };`,
        "bad.js": "(",
      },
      /bad\.js:1:2: /,
    ],
    [
      "a name that CommonJS lacks",
      { "m.mjs": `import { gone } from "./c.cjs"; export const go = () => 1;`, "c.cjs": "exports.a = 1;" },
      /export named 'gone'/,
    ],
    [
      "a require of top-level await",
      { "m.js": `exports.go = () => require("./late.mjs");`, "late.mjs": "await 1;" },
      /Node cannot require it/,
    ],
    [
      "a style sheet that is gone",
      { "m.mjs": `import "./gone.css"; export const go = () => 1;` },
      /Cannot find module '.\/gone.css'/,
    ],
  ])("%s", (_, files, cause) => {
    expect(new Workspace(casesFor(files)).json("check").cases).toMatchObject([
      { verdict: "crashed", reason: expect.stringMatching(cause) },
    ]);
  });
});

test("strength finds the holes of decorated code in its .ts lines", () => {
  const cases = casesFile(
    "run: (kg) => new Fees().fee(kg), examples: { light: 1, heavy: 30 }",
    `import { Fees } from "./m";`,
  );
  const { survivors } = new Workspace({ ...WITH_METADATA, "x.cases.ts": cases })
    .pin()
    .json("strength", "--runs", "100");
  expect(survivors).toContainEqual(
    expect.objectContaining({ file: "m.ts", line: 9, replacement: "kg >= 20", input: 20 }),
  );
});

test("cases files of every extension are found, and Jest agrees on those that it cannot load itself", () => {
  const extensions = ["js", "cjs", "mjs", "jsx", "ts", "cts", "mts", "tsx"];
  const project = new Workspace({
    ...Object.fromEntries(
      extensions.map((each) => [`${each}.cases.${each}`, casesFile("run: String, examples: { it: 1 }")]),
    ),
    "late.cases.mjs": casesFile(
      "run: () => value, examples: { it: 1 }",
      "const value = await Promise.resolve(2);",
    ),
    "styled.cases.js": `require("./a.css"); module.exports = { run: String, examples: { it: 1 } };`,
    "script.cases.js": `module.exports = { run: require("./old").fee, examples: { it: 1 } };`,
    "scripted.cases.js": `const old = require("./old"); module.exports = { run: (n) => old.fee(n), examples: { it: 1 } };`,
    "patched.cases.ts": casesFile(
      `run() { require("./rates").rate = () => 1; return twice(); }, examples: { it: 1 }`,
      `import { twice } from "./rates";`,
    ),
    "rates.ts": "export const rate = () => 5; export const twice = () => 2 * rate();",
    "a.css": ".a {}",
    "old.js": "function fee(n) { return 5; }",
    "all.test.js": `require("golden-assay/jest").testCases(__dirname);`,
  }).pin();
  expect(Object.values(project.verdicts())).toEqual(Array(13).fill("same"));
  expect(project.jest().tests.map(({ status, failureMessages }) => failureMessages[0] ?? status)).toEqual(
    Array(13).fill("passed"),
  );
});
