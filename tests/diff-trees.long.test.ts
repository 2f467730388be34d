import fs from "node:fs";
import { Repository } from "./repository";
import { casesFile, isRunning, onUnix, temporaryFolder, until, Workspace } from "./workspace";

const cases = (from = "./f") =>
  casesFile("run: (n) => f(n), examples: { one: 1 }", `import { f } from "${from}";`);
const f = (result) => `exports.f = () => ${result};`;
const FILES = { "f.js": f("'old'"), "f.cases.ts": cases() };
const temporariesIn = (folder) => ({ TMPDIR: folder, TEMP: folder, TMP: folder });

function compared(project, words = [], options = {}) {
  const { stdout, stderr } = project.assay("diff", ...words, "--runs", "0", "--json", options);
  if (stdout === "") throw new Error(stderr);
  const { differences, problems } = JSON.parse(stdout);
  expect(problems).toEqual([]);
  return differences.map(({ before, after }) => `${before} > ${after}`);
}

function busyRepository() {
  const project = new Repository(FILES).write({ "f.js": f("'stashed'") });
  project.git("stash");
  project.write({ "f.js": f("'staged'") }).git("add", ".");
  return project.write({ "f.js": f("'new'"), "untracked.txt": "mine" });
}

test("the tree, index, stash and refs are untouched, and nothing is left behind", () => {
  const [project, temporaries] = [busyRepository(), temporaryFolder()];
  const earlier = project.snapshot();
  expect(compared(project, [], { env: temporariesIn(temporaries) })).toEqual(["old > new"]);
  expect(project.snapshot()).toEqual(earlier);
  expect(fs.readdirSync(temporaries)).toEqual([]);
});

onUnix("Ctrl-C leaves no change, folder or process", async () => {
  const [temporaries, signs] = [temporaryFolder(), new Workspace()];
  const hang = `{ require("fs").writeFileSync(${JSON.stringify(signs.path("pid"))}, "" + process.pid); for (;;); }`;
  const project = busyRepository().write({ "f.js": f(hang) });
  const earlier = project.snapshot();
  const running = project.start(["diff"], temporariesIn(temporaries));
  await until(() => signs.has("pid") && signs.read("pid") !== "");
  expect(fs.readdirSync(temporaries)).not.toEqual([]);
  running.child.kill("SIGINT");
  expect(await running.ended).toBe(130);
  expect([project.snapshot(), fs.readdirSync(temporaries)]).toEqual([earlier, []]);
  await until(() => !isRunning(Number(signs.read("pid"))));
});

test("a revision gets the settings that git ignores, but keeps its own, and gets nothing built", () => {
  const reading = `[require("fs").readFileSync(__dirname + "/.env", "utf8"), require("./keys"), require("./config")].join()`;
  const project = new Repository({
    ...FILES,
    ".gitignore": ".env\nkeys.json\nconfig.js\nnotes.txt",
    "f.js": f(reading),
    "config.ts": `export = "old"`,
  }).write({ "keys.json": `"tracked"` });
  project.git("add", "--force", "keys.json");
  project.commit().git("rm", "--cached", "keys.json");
  project.write({
    ".env": "UNIT=kg",
    "keys.json": `"mine"`,
    "config.ts": `export = "new"`,
    "config.js": `module.exports = "new"`,
    "notes.txt": "",
  });
  const { differences, notes } = JSON.parse(project.assay("diff", "--runs", "0", "--json").stdout);
  expect(differences).toMatchObject([{ before: "UNIT=kg,tracked,old", after: "UNIT=kg,mine,new" }]);
  expect(notes).toContain("Settings that git ignores, which HEAD got from the working tree: .env");
});

test("each side may be a revision or a folder", () => {
  const project = new Repository(FILES)
    .write({ "f.js": f("'second'") })
    .commit()
    .write({ "f.js": f("'new'") });
  const folder = new Workspace({ "f.js": f("'elsewhere'") });
  expect(compared(project, ["HEAD~1", "main"])).toEqual(["old > second"]);
  expect(compared(project, [folder.root])).toEqual(["elsewhere > new"]);
  expect(folder.files()).toEqual(["f.js"]);
  expect(compared(new Workspace(), [new Workspace(FILES).root, project.root])).toEqual(["old > new"]);
});

test("it works from a subfolder, whose code may import from above", () => {
  const project = new Repository({ "f.js": f("'old'"), "a/b/f.cases.ts": cases("../../f") }).write({
    "f.js": f("'new'"),
  });
  expect(compared(project, [], { cwd: "a/b" })).toEqual(["old > new"]);
});

test("it works in a linked worktree", () => {
  const linked = new Workspace();
  new Repository(FILES).git("worktree", "add", "-q", "-b", "side", linked.root);
  expect(compared(linked.write({ "f.js": f("'new'") }))).toEqual(["old > new"]);
});

test("in a monorepo, the old side gets the old workspace packages and today's installed ones", () => {
  const project = new Repository({
    ".gitignore": "node_modules",
    "packages/lib/package.json": `{ "name": "@shop/lib" }`,
    "packages/lib/index.js": f("'old' + require('dependency')"),
    "packages/lib/node_modules/dependency/index.js": "module.exports = '!';",
    "packages/app/f.cases.ts": cases("@shop/lib"),
  });
  fs.mkdirSync(project.path("node_modules/@shop"), { recursive: true });
  fs.symlinkSync(project.path("packages/lib"), project.path("node_modules/@shop/lib"), "junction");
  project.edit("packages/lib/index.js", "old", "new");
  expect(compared(project, [], { cwd: "packages/app" })).toEqual(["old! > new!"]);
  for (const worktree of [project.path(".old"), temporaryFolder()]) {
    project.git("worktree", "add", "-q", "--detach", worktree);
    fs.cpSync(project.path("packages/lib/node_modules"), `${worktree}/packages/lib/node_modules`, {
      recursive: true,
    });
    expect(compared(project, [`${worktree}/packages/app`], { cwd: "packages/app" })).toEqual(["old! > new!"]);
  }
  expect(project.has("packages/lib/node_modules/dependency/index.js")).toBe(true);
});

test("a submodule is compared at the commit that the revision names", () => {
  const project = new Repository({ "f.cases.ts": cases("./lib/f") });
  project.git("submodule", "add", "-q", new Repository({ "f.js": f("'old'") }).root, "lib");
  expect(compared(project.commit().write({ "lib/f.js": f("'new'") }))).toEqual(["old > new"]);
});

test("the path of the old side's copy is no difference", () => {
  expect(
    compared(
      new Repository({
        ...FILES,
        "f.js": f("[__filename, process.cwd(), require('url').pathToFileURL(__dirname).href]"),
      }),
    ),
  ).toEqual([]);
});

test.each([
  ["NODE_PATH", `require("g")`],
  ["PWD", `require("fs").readFileSync(process.env.PWD + "/lib/g.js", "utf8").slice(-4, -1)`],
  ["an absolute import", `require(require("./where.json"))`],
])("%s does not lead the old side to today's code", (_, reading) => {
  const project = new Repository({ ...FILES, "f.js": f(reading), "lib/g.js": `module.exports = "old"` });
  project
    .write({ "where.json": JSON.stringify(project.path("lib/g.js")) })
    .commit()
    .edit("lib/g.js", "old", "new");
  expect(compared(project, [], { env: { NODE_PATH: project.path("lib"), PWD: project.root } })).toEqual([
    "old > new",
  ]);
});

test("a lockfile that differs is a warning", () => {
  const project = new Repository({ ...FILES, "package-lock.json": "{}" });
  expect(project.assay("diff").output).not.toMatch(/Warning/);
  expect(project.write({ "package-lock.json": "{ }" }).assay("diff")).toMatchObject({
    status: 0,
    output: expect.stringMatching(/Warning: package-lock.json differs in HEAD/),
  });
});

test("--build runs in each tree first, and its failure is exit 2", () => {
  const project = new Repository({
    "source.js": f("'old'"),
    "f.cases.ts": cases(),
    "build.js": `require("fs").copyFileSync("source.js", "f.js");`,
  });
  expect(compared(project.write({ "source.js": f("'new'") }), ["--build", "node build.js"])).toEqual([
    "old > new",
  ]);
  expect(project.assay("diff", "--build", "node absent.js")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^The build failed in HEAD[^]*absent.js/),
  });
});

test.each([
  ["an unknown revision", () => new Repository(FILES), ["v9"], /Unknown revision: "v9"/],
  ["a revision that looks like a flag", () => new Repository(FILES), ["--", "--all"], /Unknown revision/],
  ["no repository", () => new Workspace(FILES), [], /not a git repository/],
  [
    "a name that is both",
    () => new Repository({ ...FILES, "main/x": "" }),
    ["main"],
    /both a folder and a git revision/,
  ],
  ["a bad number of runs", () => new Repository(FILES), ["--runs", "-1"], /--runs/],
])("%s is exit 2, with the cause", (_, create, words, cause) => {
  expect(create().assay("diff", ...words)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
});
