import fs from "node:fs";
import { isRunning, MAIN, onUnix, until, Workspace } from "./workspace";

const SCRIPTS = { price: [["price(2)"]], Till: [["till = new Till()", "till.add(1)"]] };

function pinned(version = 3) {
  return new Workspace({
    "m.js": `exports.price = (n) => n * 3; exports.Till = class Till { add(n) { return n; } };`,
    "m.cases.js": `module.exports = require("golden-assay").calls(require("./m"));`,
    "m.inputs.json": JSON.stringify({ version, scripts: SCRIPTS }, null, 2),
  }).pin();
}

test("a name that an inputs file has twice is an error with both lines, and pin leaves the file alone", () => {
  const text = `{ "version": 3, "scripts": {\n"price": [["price(1)"]],\n"Till": [["new Till()"]],\n"price": [["price(2)"]] } }`;
  const project = new Workspace({
    "m.js": "exports.price = (n) => n;",
    "approvals/m.cases.js": `const { calls } = require("golden-assay"); module.exports = calls(require("../m.js"));`,
    "approvals/m.inputs.json": text,
  });
  for (const words of [["check"], ["pin", "m.js", "--runs", "10"]])
    expect(project.assay(...words)).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('line 4 has the name "price", which line 2 has too'),
    });
  expect(project.read("approvals/m.inputs.json")).toBe(text);
});

test("approve --prune spares the masters of an inputs file that is missing or empty", () => {
  const project = pinned();
  const masters = project.snapshot(/approved/);
  for (const text of ["", '{ "version": 3, "scripts": {} }', undefined]) {
    if (text === undefined) project.remove("m.inputs.json");
    else project.write({ "m.inputs.json": text });
    expect(project.assay("approve", "--all", "--prune").output).toMatch(
      /not pruned|None of its files was pruned/,
    );
    expect(project.snapshot(/approved/)).toEqual(masters);
  }
});

test.each([2, 3])(
  "a version %i script whose export or method is renamed crashes, and cannot be approved",
  (version) => {
    const project = pinned(version);
    const masters = project.snapshot(/approved/);
    project.edit("m.js", "exports.price", "exports.cost").edit("m.js", "add(", "put(");
    expect(project.json("check").cases).toMatchObject([
      { verdict: "crashed", reason: expect.stringContaining("there is no price") },
      { verdict: "crashed", reason: expect.stringContaining("till.add cannot be called") },
    ]);
    project.assay("approve", "--all");
    expect(project.snapshot(/approved|received/)).toEqual(masters);
  },
);

describe("the advice after a check", () => {
  const casesOf = (names) =>
    `module.exports = { run: String, examples: { ${names.map((name) => `${name}: 1`)} } };`;
  const files = { "price.cases.js": casesOf(["a", "b"]), "tax.cases.js": casesOf(["a", "b", "c", "d", "e"]) };

  test.each([
    [["price"], {}],
    [["--shard", "1/2"], {}],
    [[], { "x.test.js": "", "x.test.t.received.txt": "unseen" }],
  ])("approves only what %j has shown", (words, more) => {
    const project = new Workspace({ ...files, ...more });
    project.assay("check");
    const shown = Object.keys(project.verdicts(...words));
    const { stdout } = project.assay("check", ...words, "--html", "page.html");
    const [, filters] = /is right: .*assay approve (.*)/.exec(stdout);
    expect(project.read("page.html")).not.toContain("--all");
    expect(project.json("approve", ...filters.split(" ")).approved).toEqual(
      shown.map((id) => `${id}.approved.txt`),
    );
  });

  test("is --all when it has shown all", () => {
    expect(new Workspace(files).assay("check").stdout).toMatch(/assay approve --all\n/);
  });
});

describe("a first pin that is cut short", () => {
  const SLOW = `exports.f = (n) => (n > 3 ? 1 : n * n === 1234567 ? 2 : 3);`;
  const searching = async (project) => {
    const running = project.startAtTerminal(["pin", "m.js", "--runs", "1000000"]);
    await running.next(/\d/);
    return running;
  };

  onUnix.each(["SIGKILL", "SIGINT"])("by %s leaves no file", async (signal) => {
    const project = new Workspace({ "m.js": SLOW });
    const running = await searching(project);
    running.child.kill(signal);
    await running.ended;
    expect(project.files()).toEqual(["m.js"]);
  });

  onUnix("by Ctrl-C leaves alone what another pin of the module has written", async () => {
    const project = new Workspace({ "m.js": SLOW });
    const running = await searching(project);
    expect((await project.assayAside("pin", "m.js", "--runs", "20")).status).toBe(0);
    const written = project.snapshot();
    running.child.kill("SIGINT");
    await running.ended;
    expect(project.snapshot()).toEqual(written);
  });

  onUnix("by a full disk leaves no file", () => {
    const project = new Workspace({ "m.js": SLOW });
    const { status, output } = project.run("sh", [
      "-c",
      'ulimit -f 0; exec "$@"',
      "sh",
      process.execPath,
      MAIN,
      "pin",
      "m.js",
      "--runs",
      "20",
    ]);
    expect([status, output, project.files()]).toEqual([2, expect.stringContaining("EFBIG"), ["m.js"]]);
  });
});

describe("record", () => {
  const files = { "m.js": "exports.f = (text) => text.length;" };

  onUnix("ends the command on SIGHUP, and keeps its calls", async () => {
    const project = new Workspace({
      ...files,
      "main.js": `require("./m").f("a"); process.on("SIGHUP", () => {}); setInterval(() => require("fs").writeFileSync("pid", String(process.pid)), 20);`,
    });
    const running = project.start(["record", "m.js", "--", process.execPath, "main.js"]);
    let pid;
    await until(() => project.has("pid") && (pid = Number(fs.readFileSync(project.path("pid")))));
    running.child.kill("SIGHUP");
    await running.ended;
    expect([isRunning(pid), project.has("approvals/m.inputs.json")]).toEqual([false, true]);
  });

  onUnix("says so when there is no room for its journal", () => {
    const project = new Workspace({ ...files, "main.js": `require("./m").f("a");` });
    const { status, stdout } = project.assay(
      "record",
      "m.js",
      "--",
      "sh",
      "-c",
      'ulimit -f 0; exec "$0" main.js',
      process.execPath,
    );
    expect([status, stdout]).toEqual([
      2,
      expect.stringMatching(/^Calls could not be written down in .*EFBIG/),
    ]);
  });
});
