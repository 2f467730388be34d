import fs from "node:fs";
import { casesFile, isRunning, onUnix, temporaryFolder, until, Workspace } from "./workspace";

/** Options that run the command with some of `fs` replaced. `real` holds the originals. */
function withFaultyDisk(code) {
  const fault = new Workspace({ "fault.js": `const fs = require("fs"), real = { ...fs };\n${code}` });
  return { env: { NODE_OPTIONS: `--require ${JSON.stringify(fault.path("fault.js"))}` } };
}
const failure = (code) => `throw Object.assign(new Error("${code}"), { code: "${code}", syscall: "write" })`;

describe("an approved file is wholly old or wholly new", () => {
  const [OLD, NEW] = ["x1\ny1\n", "x2\ny2\n"];
  const pending = () =>
    new Workspace({
      "a.approved.txt": OLD,
      "a.received.txt": NEW,
      "b.approved.txt": OLD,
      "b.received.txt": NEW,
    });
  const halfWritten = (then) =>
    `fs.writeFileSync = (file, data) => { real.writeFileSync(file, data.slice(0, 2)); ${then}; };`;
  const KILL = `process.kill(process.pid, "SIGKILL")`;

  test("after a kill between two files", () => {
    const project = pending();
    project.assay(
      "approve",
      "--all",
      withFaultyDisk(`fs.renameSync = (...files) => { real.renameSync(...files); ${KILL}; };`),
    );
    expect(project.snapshot()).toEqual({
      "a.approved.txt": NEW,
      "b.approved.txt": OLD,
      "b.received.txt": NEW,
    });
  });

  test("after a kill in the middle of a write, whose draft is never approved", () => {
    const project = pending();
    project.assay("approve", "--only", "x", withFaultyDisk(halfWritten(KILL)));
    expect(project.read("a.approved.txt")).toBe(OLD);
    expect(project.json("approve", "--all").approved).toEqual(["a.approved.txt", "b.approved.txt"]);
  });

  test("on a full disk", () => {
    const project = pending();
    const earlier = project.snapshot();
    expect(
      project.assay("approve", "--only", "x", withFaultyDisk(halfWritten(failure("ENOSPC")))),
    ).toMatchObject({ status: 2, stderr: expect.stringContaining("a.approved.txt: the disk is full") });
    expect(project.snapshot()).toEqual(earlier);
  });

  test("when a check met a full disk, and left nothing to approve", () => {
    const project = pending().write({
      "a.cases.ts": casesFile("run: String, examples: { it: 12345 }"),
      "a.it.received.txt": "stale",
    });
    expect(project.assay("check", withFaultyDisk(halfWritten(failure("ENOSPC"))))).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/could not be written: .*the disk is full/),
    });
    expect(project.files(/a\.it|tmp/)).toEqual([]);
  });
});

test("a read-only checkout passes when green, though it holds a stale received file", () => {
  const project = new Workspace({ "a.cases.ts": casesFile("run: String, examples: { it: 1 }") })
    .pin()
    .write({ "a.it.received.txt": "stale" });
  const readOnly = withFaultyDisk(
    `for (const name of ["writeFileSync", "unlinkSync", "renameSync", "mkdirSync"]) fs[name] = () => { ${failure("EROFS")}; };`,
  );
  expect(project.assay("check", readOnly)).toMatchObject({ status: 0, output: "1 case: 1 same\n" });
});

onUnix.each([
  ["a case", { "a.cases.js": `module.exports = { run: () => require("./spawn"), examples: { it: 1 } };` }],
  [
    "a command",
    { "config.a": "interpreter:node\nexecutable:spawn.js", "testsuite.a": "T", "T/options.a": "" },
  ],
])("Ctrl-C during %s leaves no process and no temporary folder", async (_, files) => {
  const spawn = `const { pid } = require("child_process").spawn(process.execPath, ["-e", "for (;;);"]);
    require("fs").writeFileSync(__dirname + "/pids", pid + " " + process.pid); for (;;);`;
  const [project, temporaries] = [new Workspace({ ...files, "spawn.js": spawn }), temporaryFolder()];
  const running = project.start(["check"], { TMPDIR: temporaries });
  await until(() => project.has("pids") && project.read("pids") !== "");
  running.child.kill("SIGINT");
  expect([await running.ended, fs.readdirSync(temporaries)]).toEqual([130, []]);
  await until(() => !project.read("pids").split(" ").map(Number).some(isRunning));
});

test.each([
  ["floods stdout", `for (;;) console.log("x".repeat(1e6))`, /limit of 128 MiB/],
  ["returns too much", `return "x".repeat(2 ** 27 + 1)`, /limit of 128 MiB/],
  ["exhausts the heap", "for (const kept = []; ; ) kept.push(new Array(1e7).fill(0.5))", /out of memory/],
  ...(process.platform === "linux"
    ? [
        [
          "exhausts memory outside the heap",
          "for (const kept = []; kept.length < 60; ) kept.push(Buffer.alloc(1e8, 1))",
          /out of memory/,
        ],
      ]
    : []),
])("a case that %s is crashed, and the rest still run", (_, body, cause) => {
  const project = new Workspace({
    "a.cases.ts": casesFile(`run(n) { if (n) return n; ${body} }, examples: { bad: 0, good: 1 }`),
  });
  // A runner then gets the least heap that it ever does, which is the quickest to fill.
  const env = { NODE_OPTIONS: "--max-old-space-size=1024" };
  const { stdout } = project.assay("check", "--timeout", "100", "--json", { env });
  expect(JSON.parse(stdout).cases).toMatchObject([
    { verdict: "crashed", reason: expect.stringMatching(cause) },
    { verdict: "new" },
  ]);
});

test("a command that floods stdout is crashed", () => {
  const flood = `for (;;) require("fs").writeSync(1, Buffer.alloc(1e6))`;
  const project = new Workspace({
    "config.a": "interpreter:node\nexecutable:a.js",
    "a.js": flood,
    "testsuite.a": "T",
    "T/options.a": "",
  });
  expect(project.json("check").cases).toMatchObject([
    { verdict: "crashed", reason: expect.stringMatching(/128 MiB/) },
  ]);
});

test("a grid of over 100,000 combinations is refused by name, however large", () => {
  const grid = "Object.fromEntries([...'abcdefghij'].map((field) => [field, [...'0123456789']]))";
  const project = new Workspace({ "a.cases.ts": casesFile(`run: String, combinations: { grid: ${grid} }`) });
  expect(project.assay("check")).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/limit of 100,000 combinations/),
  });
});

test.each([
  [["bowling", "big.txt"], /limit of 64 MiB/],
  [["gilded-rose", "--days", "200000"], /1,000,000 rows/],
  [["saucer", "--seconds", "1000001", "--step", "1"], /1,000,000 steps/],
])("kata %j is refused by the limit's name", (words, limit) => {
  const project = new Workspace({ "big.txt": "" });
  fs.truncateSync(project.path("big.txt"), 2 ** 26 + 1);
  expect(project.assay("kata", ...words)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(limit),
  });
});

test("a closed pipe is quiet", async () => {
  const running = new Workspace().start(["kata", "gilded-rose", "--days", "20000"]);
  let complaints = "";
  running.child.stderr.on("data", (chunk) => (complaints += chunk));
  running.child.stdout.once("data", () => running.child.stdout.destroy());
  expect([await running.ended, complaints]).toEqual([0, ""]);
});

test("a symlink loop hangs neither discovery nor a suite", () => {
  const project = new Workspace({ "in/a.cases.ts": casesFile("run: String, examples: { it: 1 }") });
  fs.symlinkSync(project.root, project.path("in/loop"), "junction");
  expect(project.verdicts()).toEqual({ "in/a.it": "new" });
  project.write({ "config.a": "executable:node", "testsuite.a": "in", "in/testsuite.a": "loop" });
  expect(project.assay("check").stdout).toMatch(/in\/testsuite.a:1: "loop" leads back/);
});

test("no cache is kept that could be damaged", () => {
  const elsewhere = new Workspace();
  const project = new Workspace({
    "f.ts": "export const f = () => 1;",
    "a.cases.ts": casesFile("run: f, examples: { it: 1 }", `import { f } from "./f";`),
  }).pin();
  const env = Object.fromEntries(
    ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "XDG_CACHE_HOME"].map((name) => [name, elsewhere.root]),
  );
  const earlier = project.snapshot();
  expect(["check", "strength"].map((command) => project.assay(command, { env }).status)).toEqual([0, 0]);
  expect([project.snapshot(), elsewhere.files()]).toEqual([earlier, []]);
});
