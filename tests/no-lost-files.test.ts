// No command replaces or deletes a user's file on a guess.
import fs from "node:fs";
import path from "node:path";
import { promote } from "../src/store/promote";
import { onUnix, ROOT, Workspace } from "./workspace";

const casesOf = (value, name = "a") =>
  `module.exports = { run: () => ${JSON.stringify(value)}, examples: { ${name}: 1 } };`;

test.each(["--html", "--junit"])("%s replaces only such a report", (flag) => {
  const project = new Workspace({ "price.cases.js": casesOf("1") }).pin();
  expect(project.assay("check", flag, "price.cases.js").status).toBe(2);
  expect(project.read("price.cases.js")).toBe(casesOf("1"));
  expect([1, 2].map(() => project.assay("check", flag, "report").status)).toEqual([0, 0]);
});

test("approve says when a received file is older than the code", () => {
  const project = new Workspace({ "f.cases.js": casesOf("right") }).pin();
  project.write({ "f.cases.js": casesOf("wrong") }).assay("check");
  // Files that are written within a tick of the clock have one time.
  fs.utimesSync(project.path("f.a.received.txt"), 1e9, 1e9);
  expect(project.write({ "f.cases.js": casesOf("right") }).assay("approve", "--all").output).toMatch(
    /older than/,
  );
});

test("--prune spares the masters of a file that was renamed away", () => {
  const project = new Workspace({ "price.cases.js": casesOf("1"), "price.eu.cases.js": casesOf("2") }).pin();
  project.remove("price.eu.cases.js");
  expect(project.json("approve", "--prune")).toMatchObject({
    pruned: [],
    spared: ["price.eu.a.approved.txt"],
  });
  expect(project.has("price.eu.a.approved.txt")).toBe(true);
});

onUnix("approve writes through a linked master", () => {
  const project = new Workspace({ "f.cases.js": casesOf("new"), "kept.txt": "old" });
  fs.symlinkSync("kept.txt", project.path("f.a.approved.txt"));
  expect([project.pin().read("kept.txt"), fs.readlinkSync(project.path("f.a.approved.txt"))]).toEqual([
    "new",
    "kept.txt",
  ]);
});

test("--only keeps a master's CRLF", () => {
  const project = new Workspace({ "f.cases.js": casesOf("a2\nb2\n"), "f.a.approved.txt": "a1\r\nb1\r\n" });
  project.assay("check");
  project.assay("approve", "--only", "a");
  expect(project.read("f.a.approved.txt")).toBe("a2\r\nb1\r\n");
});

test("the slower of two approves is told what happened", () => {
  const project = new Workspace({ "a.received.txt": "1" });
  const master = { received: project.path("a.received.txt"), approved: project.path("a.approved.txt") };
  promote(master);
  expect(() => promote(master)).toThrow("another run has approved it");
  expect(project.read("a.approved.txt")).toBe("1");
});

test("a folder in a master's place is named, with the cause", () => {
  const project = new Workspace({ "f.cases.js": casesOf("1"), "f.a.approved.txt/inside": "" });
  expect(project.assay("check").output).toMatch(/f\.a\.approved\.txt: it is a folder/);
});

test("after init, prettier leaves masters alone", () => {
  const project = new Workspace({
    "package.json": "{}",
    "f.a.approved.json": `{"a":1}`,
    "f.b.approved.md": "* a",
  });
  project.write({ "f.js": "exports.f = () => 1;" }).assay("init", "f.js");
  const before = project.snapshot(/approved/);
  expect(
    project.run(process.execPath, [path.join(ROOT, "node_modules/prettier/bin/prettier.cjs"), "--write", "."])
      .status,
  ).toBe(0);
  expect(project.snapshot(/approved/)).toEqual(before);
});

onUnix("Ctrl-C stops a long kata", async () => {
  const running = new Workspace().start(["kata", "gilded-rose", "--days", "100000"]);
  // It cannot finish while nobody reads what it prints.
  await new Promise((resolve) =>
    running.child.stdout.once("data", () => resolve(running.child.stdout.pause())),
  );
  running.child.kill("SIGINT");
  await new Promise((resolve) => running.child.on("exit", resolve));
  expect(running.child.signalCode).toBe("SIGINT");
});
