// diff, strength and --watch run the code that they claim to, or say why they cannot.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { lineAt } from "../src/core/code/lines";
import { mutantsOf } from "../src/core/code/mutants";
import { traceFiles } from "../src/search/reach";
import { Repository } from "./repository";
import { onUnix, ROOT, temporaryFolder, Workspace } from "./workspace";

const casesOf = (preamble, fields = "run: f, examples: { a: 1 }") =>
  `${preamble}\nmodule.exports = { ${fields} };`;
const PLAIN = {
  "f.js": "module.exports = (n) => n + 1;\n",
  "f.cases.js": casesOf(`const f = require("./f");`),
};
const diff = (project, ...words) => project.assay("diff", ...words, "--runs", "0");

describe("diff", () => {
  test("an installed package that loads a workspace package gets each side's own", () => {
    const project = new Repository({
      ".gitignore": "node_modules",
      "packages/rates/index.js": "module.exports = 1;",
      "node_modules/host/index.js": `module.exports = () => require("rates");`,
      "f.cases.js": casesOf(`const f = require("host");`),
    });
    fs.symlinkSync(project.path("packages/rates"), project.path("node_modules/rates"), "junction");
    expect(diff(project.edit("packages/rates/index.js", "1", "2")).status).toBe(1);
  });

  onUnix("a committed absolute link leads to each side's own file", () => {
    const project = new Repository({ ...PLAIN, "f.cases.js": casesOf(`const f = require("./link");`) });
    fs.symlinkSync(project.path("f.js"), project.path("link.js"));
    expect(diff(project.commit().edit("f.js", "1", "2")).status).toBe(1);
  });

  test("core.autocrlf makes no difference in a clean tree", () => {
    const read = `const f = () => JSON.stringify(require("fs").readFileSync(__dirname + "/data.txt", "utf8"));`;
    const project = new Repository({ "data.txt": "a\nb\n", "f.cases.js": casesOf(read) });
    project.git("config", "core.autocrlf", "true");
    expect(diff(project).status).toBe(0);
  });

  test.each([
    [["--depth", "1"], /shallow clone/],
    [["--filter=blob:none", "--sparse"], /partial clone/],
  ])("a clone with %j names the cause", (flags, cause) => {
    const origin = new Repository(PLAIN).edit("f.js", "1", "2").commit();
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = new Workspace();
    origin.git("clone", "-q", ...flags, pathToFileURL(origin.root).href, clone.root);
    expect(diff(clone, "HEAD~1")).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  });

  test("a submodule is found after git mv", () => {
    const project = new Repository({
      "f.cases.js": casesOf(`const f = require("./main");`),
      "main.js": `module.exports = require("./old/f");`,
    });
    project.git("submodule", "add", "-q", new Repository({ "f.js": PLAIN["f.js"] }).root, "old");
    project.commit().git("mv", "old", "new");
    expect(diff(project.edit("main.js", "old", "new")).status).toBe(0);
  });
});

describe("strength", () => {
  const measure = (code, fields, more = {}) =>
    new Repository({
      "f.js": code,
      "f.cases.js": casesOf(`const code = require("./f"), { f } = code;`, `run: f, ${fields}`),
      ...more,
    }).pin();
  const survivors = (project, ...words) =>
    project
      .json("strength", ...words)
      .survivors.map(({ original, replacement }) => `${original} to ${replacement}`);

  test("a generator draws from the unchanged code", () => {
    const code = `const T = [1, 2, 3, 4, 5, 6]; exports.ZONES = ["a", "b"]; exports.f = (zone) => zone === "a" ? T.join() : "far";`;
    const project = measure(code, `examples: { a: "a" }, inputs: (fc) => fc.constantFrom(...code.ZONES)`);
    expect(project.json("strength").survivors).toContainEqual(
      expect.objectContaining({ kind: "hole", input: "b" }),
    );
  });

  test("examples that move with a constant do not kill its mutant", () => {
    const project = measure(
      "const LIMIT = 20; exports.LIMIT = LIMIT; exports.f = (n) => n > LIMIT;",
      "examples: { at: code.LIMIT, over: code.LIMIT + 1 }",
    );
    expect(survivors(project, "--runs", "0")).toContain("20 to 21");
  });

  test("regular expressions and imported JSON are mutated", () => {
    const code = `const t = require("./t.json"); exports.f = (s) => /^a+$/.test(s) && t.a;`;
    const found = survivors(measure(code, `examples: { a: "a" }`, { "t.json": `{ "a": 1, "b": 7 }` }));
    expect(found).toEqual(expect.arrayContaining(["7 to 8", "/^a+$/ to /a+$/"]));
    expect(found).not.toContain("1 to 2");
  });

  test("it agrees with check on a cases file that sets a global window", () => {
    const project = new Workspace({
      ...PLAIN,
      "f.cases.js": casesOf(
        `globalThis.window = new (require("jsdom").JSDOM)().window; const f = require("./f");`,
      ),
    });
    fs.symlinkSync(path.join(ROOT, "node_modules"), project.path("node_modules"), "junction");
    expect(project.pin().assay("strength", "--runs", "0").status).toBe(0);
  });

  test("--since takes only changed lines, and a comment with a reason excuses one", () => {
    const project = measure(
      "exports.f = (n) => n;\nexports.g = () => 5;\nexports.h = () => 7;\n",
      "examples: { a: 1 }",
    ).commit();
    expect(
      new Set(
        project
          .edit("f.js", "7", "9")
          .json("strength", "--since", "HEAD")
          .survivors.map(({ line }) => line),
      ),
    ).toEqual(new Set([3]));
    project.edit("f.js", "9;", "9; // assay-ignore-mutants: only a hint");
    expect(project.json("strength").survivors.map(({ line }) => line)).not.toContain(3);
    expect(project.edit("f.js", ": only a hint", "").assay("strength")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("f.js:3"),
    });
  });

  test("killed means that check fails when the mutant is written to disk", () => {
    const [small, operator] = [fc.nat(5), fc.constantFrom("<", ">=", "===")];
    for (const [limit, fee, comparison, example] of fc.sample(fc.tuple(small, small, operator, small), {
      seed: 3,
      numRuns: 2,
    })) {
      const code = `const LIMIT = ${limit + 10};\nexports.LIMIT = LIMIT;\nexports.f = (n) => (n ${comparison} LIMIT ? ${fee} : "x");\n`;
      const project = measure(code, `examples: { a: code.LIMIT ?? 0, b: ${example} }`);
      const passing = mutantsOf(traceFiles([project.path("f.js")])[0]).filter(({ start, end, text }) => {
        return (
          project.write({ "f.js": code.slice(0, start) + text + code.slice(end) }).assay("check").status === 0
        );
      });
      const report = project.write({ "f.js": code }).json("strength", "--runs", "0");
      expect(report.survivors.map(({ line, replacement }) => [line, replacement]).sort()).toEqual(
        passing.map(({ start, text }) => [lineAt(code, start), text]).sort(),
      );
      expect(report.killed).toBeGreaterThan(0);
    }
  });
});

onUnix(
  "--watch reruns on an edit to an extended tsconfig, a file that a package loads, or a link's target",
  async () => {
    const outside = new Workspace({ "target.js": "module.exports = 1;" }, temporaryFolder());
    const project = new Workspace({
      "base.json": `{ "compilerOptions": { "useDefineForClassFields": true } }`,
      "tsconfig.json": `{ "extends": "./base.json" }`,
      "fields.ts": "export class A { a?: number }",
      "settings.js": "module.exports = 1;",
      "node_modules/host/index.js": `module.exports = require("../../settings.js");`,
      "a.cases.js": casesOf(`const f = () => new (require("./fields").A)();`),
      "b.cases.js": casesOf(`const f = () => require("host");`),
      "c.cases.js": casesOf(`const f = () => require("./link");`),
    });
    fs.symlinkSync(outside.path("target.js"), project.path("link.js"));
    const running = project.pin().start(["check", "--watch"]);
    try {
      await running.next(/3 same/);
      project.edit("base.json", "true", "false");
      await running.next(/1 changed/);
      project.edit("settings.js", "1", "2");
      await running.next(/2 changed/);
      outside.edit("target.js", "1", "2");
      await running.next(/3 changed/);
      expect(project.files(/received/)).toHaveLength(3);
    } finally {
      running.child.kill("SIGINT");
      await running.ended;
    }
  },
);
