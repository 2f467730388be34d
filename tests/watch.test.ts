import fs from "node:fs";
import { casesFile, until, Workspace } from "./workspace";

const casesOf = (name) =>
  casesFile("run: () => value(), examples: { it: 1 }", `import { value } from "./${name}";`);
const source = (value) => `export const value = () => { ${value} };`;

let project;
let running;

/** Waits until the latest round has ended in this way. */
async function settles(tally, ran = "\\d+ cases?") {
  await running.next(new RegExp(`${tally}\n(.+\n)*\nRan ${ran}\\. Watching.*\n\n$`));
}

beforeEach(async () => {
  const files = { "a.ts": source("return 'a'"), "b.ts": source("return 'b'") };
  project = new Workspace({ ...files, "a.cases.ts": casesOf("a"), "b.cases.ts": casesOf("b") }).pin();
  running = project.start(["check", "--watch", "--timeout", "600"]);
  await settles("2 same", "2 cases");
});

afterEach(async () => {
  running.child.kill("SIGINT");
  await running.ended;
});

test("it reruns only the cases whose imports or approved files changed", async () => {
  project.write({ "notes.txt": "unrelated", "a.ts": source("return 'A'") });
  await settles("1 changed, 1 same", "1 case");
  project.assay("approve", "--all");
  await settles("2 same", "1 case");
});

test("it survives a syntax error, a missing import, and an endless loop", async () => {
  project.write({ "a.ts": "export const = " });
  await settles("1 crashed, 1 same");
  project.write({ "a.ts": `export * from "./c";` });
  await running.next(/Cannot find module '.\/c'[^]*Watching/);
  project.write({ "c.ts": source(`require("fs").writeFileSync("looping", ""); for (;;);`) });
  await until(() => project.has("looping"));
  project.write({ "c.ts": source("return 'a'") });
  await settles("2 same", "1 case");
});

test("it sees an optional import appear", async () => {
  project.write({ "a.ts": source(`try { return require("./optional").value(); } catch { return "a"; }`) });
  await settles("2 same", "1 case");
  project.write({ "optional.ts": source("return 'found'") });
  await settles("1 changed, 1 same", "1 case");
});

test("it sees new and deleted files", async () => {
  project.write({ "new/c.cases.ts": casesOf("../a") });
  await settles("1 new, 2 same", "1 case");
  project.remove("new");
  await settles("2 cases: 2 same");
  project.remove("b.ts");
  await settles("1 crashed, 1 same", "1 case");
});

test("it keeps up with saves by renaming, and with saves in quick succession", async () => {
  for (const [value, tally] of [
    ["x", "1 changed, 1 same"],
    ["a", "2 same"],
    ["y", "1 changed, 1 same"],
  ]) {
    project.write({ "a.ts~": source(`return '${value}'`) });
    fs.renameSync(project.path("a.ts~"), project.path("a.ts"));
    await settles(tally);
  }
  for (const value of ["p", "q", "a"]) project.write({ "a.ts": source(`return '${value}'`) });
  await settles("2 same");
});

test("each round starts afresh, and sees an edited dependency", async () => {
  const dependency = (value) => ({ "node_modules/dependency/index.js": `module.exports = "${value}";` });
  project.write({ ...dependency("x"), "a.ts": source(`return globalThis.seen ??= require("dependency")`) });
  await settles("1 changed, 1 same");
  project.write(dependency("a"));
  await settles("2 same");
});

test("it sees a dependency that is edited while the round that first loads it is still running", async () => {
  const edit = `require("fs").writeFileSync(require.resolve("dependency"), "module.exports = 'a';")`;
  project.write({
    "node_modules/dependency/index.js": `module.exports = "x";`,
    "a.ts": source(`const value = require("dependency"); if (value === "x") ${edit}; return value;`),
  });
  await settles("2 same", "1 case");
  expect(project.read("node_modules/dependency/index.js")).toContain("'a'");
});
