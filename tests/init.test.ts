import path from "node:path";
import { ROOT, Workspace } from "./workspace";

const ES_PACKAGE = { "package.json": `{ "type": "module", "scripts": { "test": "jest" } }` };
const WITH_JEST = { "package.json": `{ "devDependencies": { "jest": "^30.0.0" } }` };

function initialised(files: Record<string, string | Buffer>, ...words: string[]): Workspace {
  const project = new Workspace(files);
  expect(project.assay("init", ...words)).toMatchObject({ status: 0, stderr: "" });
  return project;
}

/** What each case gives, by its name. Every one must be new. */
function firstOutputs(project: Workspace): Record<string, string> {
  expect(new Set(Object.values(project.verdicts()))).toEqual(new Set(["new"]));
  const received = project.files(/\.received\./);
  const nameOf = (file: string) => /^[^.]*\.(.*)\.received/.exec(path.basename(file))?.[1];
  return Object.fromEntries(received.map((file) => [nameOf(file), project.read(file)]));
}

test("a legacy module gets a stable golden master with init, one edit, check and approve", () => {
  const legacy = `
    var issued = 0;
    exports.ticket = function (holder) {
      console.log("Ticket " + ++issued + " for " + holder);
      console.log(new Date().toISOString(), Math.random());
    };`;
  const project = initialised({ ...WITH_JEST, "src/tickets.js": legacy }, "src/tickets.js");
  project.edit("approvals/tickets.cases.js", "args: [1]", `args: ["Ada"]`);

  expect(project.assay("check").status).toBe(1);
  expect(project.assay("approve", "approvals/tickets.cases.js").status).toBe(0);
  expect(project.read("approvals/tickets.ticket.approved.txt")).toMatch(
    /^Ticket 1 for Ada\n2000-01-01T00:00:00.000Z 0\.\d+\n/,
  );
  for (const TZ of ["Asia/Tokyo", "America/Lima"])
    expect(project.assay("check", { env: { TZ } }).output).toBe("1 case: 1 same\n");
  expect(project.jest().tests).toMatchObject([{ title: "approvals/tickets.ticket", status: "passed" }]);
  expect(project.read("src/tickets.js")).toBe(legacy);
  expect(project.edit("src/tickets.js", "++issued", "issued++").assay("check").status).toBe(1);
});

describe("init finds the exports of", () => {
  test.each([
    ["one function", "m.js", `module.exports = function (n) { return "got " + n; };`, { m: "got 1" }],
    [
      "an object of functions, from inside an if",
      "m.js",
      `function a() { return "A"; } if (typeof module !== "undefined") module.exports = { a, b() { return "B"; }, MAX: 3 };`,
      { a: "A", b: "B" },
    ],
    [
      "an alias of exports",
      "m.js",
      `var api = module.exports = {}; api.a = () => "A"; Object.assign(exports, {}); Object.assign(module.exports, { b: () => "B" });`,
      { a: "A", b: "B" },
    ],
    [
      "the module pattern",
      "m.js",
      `module.exports = (function () { function a() { return "A"; } return { a: a }; })();`,
      { a: "A" },
    ],
    [
      "a prototype",
      "m.js",
      `function Till(n) { this.n = n; } Till.prototype.add = function (n) { this.n += n; }; module.exports = Till;`,
      { add: `{\n  "instance": Till {\n    "n": 2,\n  },\n  "returned": undefined,\n}\n` },
    ],
    [
      "an ES module",
      "m.mjs",
      `export default () => "D"; const made = ((f) => f)(() => "M"); export { made as wrapped };`,
      { default: "D", wrapped: "M" },
    ],
    ["a function that returns nothing", "m.js", `exports.f = () => {};`, { f: `{\n  "args": [],\n}\n` }],
    [
      "constants alone",
      "m.ts",
      `export const NAME = "N"; export type T = 1;`,
      { m: `{\n  "NAME": "N",\n}\n` },
    ],
    [
      "names that differ in case",
      "m.js",
      `exports.a = () => "1"; exports.A = () => "2";`,
      { a: "1", "A-2": "2" },
    ],
    ["a script", "m.js", `console.log("ran");`, { output: "ran\n" }],
    ["an empty file", "m.mjs", "", { output: "" }],
  ])("%s", (_, file, source, outputs) => {
    expect(firstOutputs(initialised({ [file]: source }, file))).toEqual(outputs);
  });

  test("modules that re-export each other", () => {
    const files = {
      "index.ts": `export * from "./a"; export { b as renamed, type T } from "./b";`,
      "a.ts": `export * from "./index"; export const a = (text: string) => text;`,
      "b.ts": `export function b(flag = true) { return String(flag); } export type T = 1;`,
    };
    expect(firstOutputs(initialised(files, "index.ts"))).toEqual({ a: "text", renamed: "true" });
  });

  test("a module without running it", () => {
    const project = initialised(
      { "m.js": `require("fs").writeFileSync("ran", ""); exports.f = () => 1;` },
      "m.js",
    );
    expect(project.has("ran")).toBe(false);
  });
});

test("file and export names stay text in the cases file", () => {
  const file = "it's ${1} `a`.js";
  const names = ['a"]; throw 1; //', "line\nbreak", "${x}", "class", "../up"];
  const source = names.map((name, at) => `exports[${JSON.stringify(name)}] = () => "${at}";`).join("\n");
  const project = initialised({ [file]: source }, file);
  expect(Object.values(firstOutputs(project)).sort()).toEqual(["0", "1", "2", "3", "4"]);
});

test("TypeScript starters pass strict tsc, in CommonJS and ES module packages", () => {
  const modules = {
    "shop.ts": `
      export interface Item { name: string }
      export enum Zone { Home }
      export abstract class Base { static make(): number { return 1; } abstract go(): void; }
      export class Shop<T extends Item> {
        constructor(private items: T[] = []) {}
        update(days: number, note?: string): void { this.hidden(days, note); }
        private hidden(...all: unknown[]): unknown { return [all, this.items]; }
      }
      export class Empty {}
      export function pick(a: string): string;
      export function pick(a: number): number;
      export function pick(a: unknown): unknown { return a; }
      export const bound = pick.bind(null), size = Math.abs(1);
      export default async function <T>(zone: "home" | "abroad", ...rest: T[]) { return [zone, rest]; }`,
    "assigned.cts": `export = function (n: number) { return n; };`,
    "script.ts": `Math.abs(1);`,
  };
  const compilerOptions = {
    ...{
      strict: true,
      noUncheckedIndexedAccess: true,
      noUnusedLocals: true,
      noEmit: true,
      skipLibCheck: true,
    },
    ...{ module: "node16", target: "es2022", types: [] },
    paths: {
      "golden-assay": [path.join(ROOT, "dist/index.d.ts")],
      "golden-assay/*": [path.join(ROOT, "dist/runners/*/index.d.ts")],
    },
  };
  const project = new Workspace({ "tsconfig.json": JSON.stringify({ compilerOptions }) });
  for (const type of ["commonjs", "module"]) {
    project.write({ [`${type}/package.json`]: JSON.stringify({ type }) });
    for (const [file, source] of Object.entries(modules)) {
      project.write({ [`${type}/${file}`]: source });
      expect(project.assay("init", file, { cwd: type }).status).toBe(0);
    }
  }
  expect(project.run(process.execPath, [require.resolve("typescript/bin/tsc")]).output).toBe("");
  expect(Object.keys(firstOutputs(project)).sort().join(" ")).toBe(
    "Base.make Empty Shop.update assigned bound default output pick size",
  );
});

test("an ES module package gets ES modules", () => {
  const project = initialised({ ...ES_PACKAGE, "m.js": `export const f = () => "F";` }, "m.js");
  expect(project.read("approvals/m.cases.js")).toContain(`import * as subject from "../m.js";`);
  expect(project.read("approvals/approvals.test.js")).toContain("import { testCases }");
});

describe("init and the files that are there", () => {
  const MODULE = { ...WITH_JEST, "m.js": "exports.f = () => 1;" };

  test("a second run changes nothing, and says so", () => {
    const project = initialised(MODULE, "m.js").write({ "approvals/m.cases.js": "mine" });
    const before = project.snapshot();
    const { stdout } = project.assay("init", "m.js");
    expect(project.snapshot()).toEqual(before);
    expect(stdout.match(/^Left .* as it is$/gm)).toHaveLength(6);
  });

  test("a cases file in another language, and a test that covers it, are enough", () => {
    const files = { ...MODULE, "approvals/m.cases.ts": "", "all.test.js": "testCases(__dirname);" };
    expect(initialised(files, "m.js").files(/^approvals/)).toEqual(["approvals/m.cases.ts"]);
  });

  test("a test of another folder is not", () => {
    const project = initialised({ ...MODULE, "other/all.test.js": "testCases(__dirname);" }, "m.js");
    expect(project.has("approvals/approvals.test.js")).toBe(true);
  });

  test.each([
    ["Vitest", { devDependencies: { vitest: "4" } }, "golden-assay/vitest"],
    [
      "Vitest, with Jest left behind",
      { scripts: { test: "vitest" }, devDependencies: { jest: "30" } },
      "golden-assay/vitest",
    ],
    ["both, and no word on which it uses", { devDependencies: { jest: "30", vitest: "4" } }, undefined],
    ["node:test", { scripts: { test: "node --test" } }, "golden-assay/node"],
    ["Jest 26", { devDependencies: { jest: "^26.6.0" } }, undefined],
    ["Mocha", { scripts: { test: "mocha" }, devDependencies: { jest: "30" } }, undefined],
    ["no runner", {}, undefined],
  ])("a project with %s gets a test that it can run, or none", (_, settings, entry) => {
    const project = initialised({ ...MODULE, "package.json": JSON.stringify(settings) }, "m.js");
    const [test] = Object.values(project.snapshot(/\.test\./));
    expect(test?.match(/golden-assay\/\w+/)[0]).toBe(entry);
  });

  test("settings are added once, in each file's encoding and line ends", () => {
    const project = initialised(
      {
        ...MODULE,
        ".gitignore": Buffer.from("caf\xe9\r\n*.received.*", "latin1"),
        ".gitattributes": Buffer.from("\ufeff* text\r\n", "utf16le"),
      },
      "m.js",
    );
    project.assay("init", "m.js");
    expect(project.snapshot(/^\.git/)).toEqual({
      ".gitignore": "caf\xe9\r\n*.received.*\r\n\r\n!*.approved.*\r\n",
      ".gitattributes": Buffer.from("\ufeff* text\r\n\r\n*.approved.* -text\r\n", "utf16le").toString(
        "latin1",
      ),
    });
  });
});

describe("init --command", () => {
  const ECHO = `const [file, ...rest] = process.argv.slice(2);
    console.log(require("fs").readFileSync(file, "utf8"), JSON.stringify(rest), process.env.MODE);`;

  test("writes a suite that finds the project's files from its sandbox, wherever the project moves", () => {
    const command = `MODE=fast node --no-warnings "my tools/echo.js" data.txt tests "it's" '' 'a|b' '$MODE' $MODE`;
    const files = { "my tools/echo.js": ECHO, "data.txt": "data", "tests/keep": "" };
    const moved = new Workspace(initialised(files, "--command", command).snapshot());
    expect(moved.read("texttests/echo/config.echo")).toBe(
      "executable:${TEXTTEST_ROOT}/launch.cjs\ninterpreter:node\nfilename_convention_scheme:standard\n",
    );
    expect(moved.verdicts()).toEqual({ "texttests/echo/first": "new" });
    expect(moved.assay("approve", "texttests/echo").status).toBe(0);
    expect(moved.read("texttests/echo/first/stdout.echo")).toBe(
      `data ["tests","it's","","a|b","$MODE","fast"] fast\n`,
    );
    expect(moved.assay("check").status).toBe(0);
  });

  test("takes a program from the PATH, and leaves a suite that is there", () => {
    const project = initialised({}, "--command", "node -p 6+1").pin();
    expect(project.read("texttests/node/first/stdout.node")).toBe("7\n");
    const before = project.snapshot();
    expect(project.assay("init", "--command", "A=1 node -v").stdout).toContain(
      "Left texttests/node/config.node",
    );
    expect(project.snapshot()).toEqual(before);
  });
});

describe("init refuses, and writes nothing for,", () => {
  const files = {
    "bad.ts": "\nexport const = 1;",
    "exits.js": "\nprocess.exit(0);",
    "lib/a.py": "",
  };
  test.each([
    [[], "Say what to put under test"],
    [["bad.ts", "--command", "node"], "not both"],
    [["gone.js"], "gone.js: there is no such file"],
    [["lib"], "lib: it is a folder"],
    [["lib/a.py"], "lib/a.py: it is not TypeScript or JavaScript"],
    [["bad.ts"], "bad.ts:2:14: Unexpected token"],
    [["exits.js"], "exits.js:2: a script that calls process.exit"],
    [["--command", " "], "names no program"],
    [["--command", "./gone 1"], `"./gone" was not found`],
    [["--command", "node a.js | sort"], `"|" needs a shell`],
    [["--command", "node *.js"], `"*.js" needs a shell`],
    [["--command", "node 'a.js"], "never closed"],
  ])("%j", (words, message) => {
    const project = new Workspace(files);
    expect(project.assay("init", ...words)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(project.files()).toEqual(Object.keys(files));
  });
});
