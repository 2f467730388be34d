// These use only files in their own temporary folder, and a server of their own on the loopback address.
import fs from "node:fs";
import { startServer } from "./loopback";
import { Repository } from "./repository";
import { onUnix, Workspace } from "./workspace";

const scripts = (cases, version = 3) => JSON.stringify({ version, scripts: cases });

describe("an ES module that deletes files through named imports", () => {
  const source = `import { rmSync, unlinkSync } from "node:fs";
    import { unlink } from "node:fs/promises";
    export const first = () => unlinkSync("data/a.txt");
    export const second = () => rmSync("data/b.txt");
    export const third = () => unlink("data/c.txt");`;
  const data = { "data/a.txt": "a", "data/b.txt": "b", "data/c.txt": "c" };
  let project;
  beforeAll(() => {
    const manifest = { type: "module", devDependencies: { vitest: "*" } };
    project = new Workspace({ ...data, "package.json": JSON.stringify(manifest), "m.js": source });
    project.assay("pin", "m.js", "--runs", "30");
    project.assay("approve", "--all");
    project.write({
      "jest.test.cjs": `require("golden-assay/jest").testCases("approvals");`,
      "node.test.js": `import { testCases } from "golden-assay/node"; testCases("approvals");`,
    });
  });

  test.each([
    ["vitest", "approvals/"],
    ["nodeTest", "node.test.js"],
    ["jest", "--testMatch=**/jest.test.cjs"],
  ])("deletes nothing under %s", (runner, only) => {
    expect(project.read("approvals/m.first.approved.txt")).toContain('fs.unlink("data/a.txt")');
    expect(project[runner](only).tests.map(({ status }) => status)).toEqual(["passed", "passed", "passed"]);
    expect(project.snapshot(/^data/)).toEqual(data);
  });
});

describe.each([2, 3])("in a version %i script", (version) => {
  const WAYS = {
    emptiedByReading: `fs.readFileSync("kept.txt", { encoding: "utf8", flag: "w+" })`,
    createdByReading: `fs.readFileSync("new.txt", { encoding: "utf8", flag: "a+" })`,
    emptiedByPromise: `fs.promises.readFile("kept.txt", { flag: "w+" })`,
    namedLikeOutput: `[1, 2].map((page) => fs.writeFileSync(String(page), "page"))`,
    handle: `fs.promises.open("kept.txt").then((file) => Promise.all([file.chmod(0o600), file.utimes(1, 1)]))`,
    descriptor: `fs.fchmodSync(fs.openSync("kept.txt"), 0o600)`,
    report: `process.report.writeReport("report.json")`,
    heap: `require("v8").writeHeapSnapshot("heap.json")`,
    inspector: `require("inspector").open(0, "127.0.0.1")`,
    execve: `process.execve?.(process.execPath, ["node", "-e", "fs.writeFileSync('ran', '')"])`,
    disposable: `fs.mkdtempDisposableSync?.("made-")`,
  };
  let project, before;
  const state = () => {
    const { mode, mtimeMs } = fs.statSync(project.path("kept.txt"));
    return [mode, mtimeMs, fs.readdirSync(project.root), project.snapshot(/^(?!approvals)/)];
  };
  beforeAll(() => {
    const functions = Object.entries(WAYS).map(([name, code]) => `exports.${name} = () => ${code};`);
    project = new Workspace({
      "kept.txt": "kept",
      2: "page two",
      "m.js": `const fs = require("fs");\n${functions.join("\n")}`,
      "approvals/m.cases.js": `module.exports = require("golden-assay").calls(require("../m"));`,
      "approvals/m.inputs.json": scripts(
        Object.fromEntries(Object.keys(WAYS).map((name) => [name, [[`${name}()`]]])),
        version,
      ),
    });
    before = state();
    project.assay("check");
  });

  test("no way round the guards reaches the disk", () => expect(state()).toEqual(before));

  test.each([
    ["emptiedByReading", 'fs.readFile("kept.txt", { encoding: "utf8", flag: "w+" })\n""\n'],
    ["createdByReading", 'fs.readFile("new.txt", { encoding: "utf8", flag: "a+" })\n'],
    ["namedLikeOutput", 'fs.writeFile("1", "page")\nfs.writeFile("2", "page")\n'],
    ["handle", /chmod\("kept.txt", 384\)[^]*resolved/],
    ["report", /^process.report.writeReport\("report.json"\)\nthrew[^]*ECONTAINED/m],
    ["heap", /^v8.writeHeapSnapshot\("heap.json"\)\nthrew[^]*ECONTAINED/m],
    ["inspector", /^inspector.open\(0, "127.0.0.1"\)\nthrew[^]*ECONTAINED/m],
  ])("the transcript shows the attempt: %s", (name, shown) => {
    expect(project.read(`approvals/m.${name}.received.txt`)).toMatch(shown);
  });
});

test("a contained request never takes a connection that an ordinary case has left open", async () => {
  const { url, seen } = await startServer();
  const casesFor = (method, effects) => `module.exports = {
    effects: "${effects}",
    run: () => new Promise((done) => require("http").request("${url}/${effects}", { method: "${method}" }, (response) => response.resume().on("end", () => done("answered"))).on("error", ({ code }) => done(code)).end()),
    examples: { a: 1 },
  };`;
  const project = new Workspace({
    ...Object.fromEntries(["a", "b", "c", "d"].map((name) => [`${name}.cases.js`, casesFor("GET", "real")])),
    "z.cases.js": casesFor("DELETE", "contained"),
  });
  await project.assayAside("check");
  expect(project.read("z.a.received.txt")).toMatch(/DELETE[^]*ECONTAINED$/);
  expect(seen.requests).toEqual(Array(4).fill("GET /real"));
});

test("effects that are not written as a plain string are still contained when an input runs", () => {
  const project = new Workspace({
    "f.cases.js": `const mode = ["cont", "ained"].join("");
      module.exports = { effects: mode, run: () => require("fs").writeFileSync("real.txt", "x"), examples: { a: 1 } };`,
  });
  expect(
    project
      .pin()
      .withJestTest()
      .write({ "approvals/approvals.test.js": `require("golden-assay/jest").testCases(".");` })
      .jest().status,
  ).toBe(0);
  expect(project.has("real.txt")).toBe(false);
});

(process.getBuiltinModule("node:sqlite") ? test : test.skip)(
  "node:sqlite cannot change a real database",
  () => {
    const project = new Workspace({
      "m.js": `const { DatabaseSync } = require("node:sqlite");
      exports.make = (file) => new DatabaseSync(file).exec("create table made (id)");`,
      "m.cases.js": `module.exports = require("golden-assay").calls(require("./m"));`,
      "m.inputs.json": scripts({ file: [["make('real.db')"]], memory: [["make(':memory:')"]] }),
      "f.cases.js": `module.exports = { effects: "contained", run: require("./m").make, examples: { a: "real.db" } };`,
      "real.db": "",
    });
    project.assay("check");
    expect(project.read("m.file.received.txt")).toContain("ECONTAINED");
    expect(project.read("m.memory.received.txt")).not.toContain("threw");
    expect(project.read("f.a.received.txt")).toContain("readonly");
    expect(project.read("real.db")).toBe("");
  },
);

test.each([
  ["Object.getOwnPropertyDescriptor(prototype, 'constructor')", "found.value('return 1')"],
  ["Object.getOwnPropertyDescriptors(prototype)", "Object.values(found)", "f(found.constructor.value)"],
])("a script cannot call Function: %s", (finding, ...uses) => {
  const project = new Workspace({
    "m.cases.js": `module.exports = require("golden-assay").calls({ f() {} });`,
    "m.inputs.json": scripts({
      f: [["prototype = Object.getPrototypeOf(f)", `found = ${finding}`, ...uses]],
    }),
  });
  expect(project.json("check").cases).toMatchObject([
    { verdict: "crashed", reason: expect.stringMatching(/a script may not use (?:Function|constructor)/) },
  ]);
});

describe("diff --build", () => {
  const projectWith = (build) =>
    new Repository({
      ".gitignore": "node_modules",
      "schema.txt": "old",
      "build.js": `const fs = require("fs"); ${build}`,
      "f.cases.js": `module.exports = { run: () => require("client"), examples: { a: 1 } };`,
    }).write({ "node_modules/client/index.js": `module.exports = "installed";` });
  const generate = `fs.mkdirSync("node_modules/client", { recursive: true });
    fs.writeFileSync("node_modules/client/index.js", "module.exports = '" + fs.readFileSync("schema.txt") + "'");`;
  const differencesIn = (project, ...words) =>
    project.json("diff", ...words, "--runs", "0").differences.map(({ before, after }) => [before, after]);

  test.each([[["HEAD~1", "HEAD"]], [["HEAD~1"]]])(
    "gives each side its own packages to generate into: %j",
    (sides) => {
      const project = projectWith(generate).write({ "schema.txt": "new" }).commit();
      const before = project.snapshot(/^(?!\.git\/)/);
      expect(differencesIn(project, ...sides, "--build", "node build.js")).toEqual([["old", "new"]]);
      expect(project.snapshot(/^(?!\.git\/)/)).toEqual(before);
    },
  );

  test("leaves the user's packages alone when it is npm ci", () => {
    const lock = JSON.stringify({ lockfileVersion: 3, packages: { "": {} } });
    const project = projectWith(generate).write({ "package.json": "{}", "package-lock.json": lock }).commit();
    const before = project.snapshot(/^node_modules/);
    const build = "npm ci --offline --no-audit --no-update-notifier && node build.js";
    expect(differencesIn(project, "HEAD", "--build", build)).toEqual([]);
    expect(project.snapshot(/^node_modules/)).toEqual(before);
  });

  onUnix("does not reach the user's files through a linked workspace, or a linked node_modules", () => {
    const shared = new Workspace({ "client/index.js": "installed" });
    const project = projectWith(`${generate} fs.writeFileSync("node_modules/own/built.txt", "x");`);
    project.write({ "packages/own/index.js": "" }).commit().remove("node_modules");
    fs.symlinkSync(project.path("packages/own"), shared.path("own"));
    fs.symlinkSync(shared.root, project.path("node_modules"));
    expect(differencesIn(project.write({ "schema.txt": "new" }), "--build", "node build.js")).toEqual([
      ["old", "new"],
    ]);
    expect([shared.read("client/index.js"), project.has("packages/own/built.txt")]).toEqual([
      "installed",
      false,
    ]);
  });
});
