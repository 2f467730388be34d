import fs from "node:fs";
import { casesFile, temporaryFolder, Workspace } from "./workspace";

const emitting = (expression, more = "") => ({
  "a.cases.ts": casesFile(`run: () => ${expression}, examples: { one: 1 }, ${more}`),
});

describe("a change is never passed", () => {
  test.each([
    ["spaces around a word", `"ale"`, `" ale "`, "column 1: was U+0061"],
    ["a lone CR for LF", String.raw`"a\nb"`, String.raw`"a\rb"`, "now U+000D carriage return"],
    ["a dropped final newline", String.raw`"a\n"`, `"a"`, "The final newline was removed"],
    ["a non-breaking space", `"5 gp"`, String.raw`"5\u00a0gp"`, "column 2: was U+0020 space, now U+00A0"],
    ["a trailing tab", String.raw`"5\n"`, String.raw`"5\t\n"`, "column 2: was U+000A line feed, now U+0009"],
    ["a new BOM in the output", `"a"`, String.raw`"\ufeffa"`, "U+FEFF"],
    ["a Date", "({ when: new Date(1) })", "({ when: new Date(2) })", "00.002Z"],
    ["a Map's value", "new Map([[1, 2]])", "new Map([[1, 3]])", "1 => 3"],
    ["a number for a string", `"1"`, "1", "final newline"],
    ["a lone surrogate", String.raw`"\ud800"`, String.raw`"\ud801"`, "0x81"],
    [
      "an invalid byte",
      "void process.stdout.write(Buffer.of(255))",
      "void process.stdout.write(Buffer.of(254))",
      "0xFE",
    ],
  ])("%s", (_, before, after, explanation) => {
    const { status, stdout } = new Workspace(emitting(before)).pin().write(emitting(after)).assay("check");
    expect(stdout).toContain("changed a.one");
    expect(stdout).toContain(explanation);
    expect(status).toBe(1);
  });

  test("an empty output is new, and stays new", () => {
    const project = new Workspace(emitting(`""`));
    expect([project.verdicts(), project.verdicts()]).toEqual([{ "a.one": "new" }, { "a.one": "new" }]);
    expect(project.files(/approved/)).toEqual([]);
  });

  test("no cases, or a filter that matches none, is exit 2", () => {
    expect(new Workspace().assay("check")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("No cases"),
    });
    expect(new Workspace(emitting(`"x"`)).pin().assay("check", "one", "two")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('No case matches "two"'),
    });
  });

  test("CRLF equals LF unless line endings are exact", () => {
    const verdictWith = (more) =>
      new Workspace({ ...emitting(String.raw`"a\r\n"`, more), "a.one.approved.txt": "a\n" }).verdicts()[
        "a.one"
      ];
    expect([verdictWith(""), verdictWith(`lineEndings: "exact"`)]).toEqual(["same", "changed"]);
  });

  test("an edit to an import, tsconfig.json or a dependency is seen at once", () => {
    const project = new Workspace({
      "a.cases.ts": casesFile(
        "run: () => x + dep, examples: { one: 1 }",
        `import { x } from "@x"; import dep from "dep";`,
      ),
      "tsconfig.json": `{ "compilerOptions": { "paths": { "@x": ["./x"] } } }`,
      "x.ts": `export const x = "1";`,
      "y.ts": `export const x = "3";`,
      "node_modules/dep/index.js": `module.exports = "a";`,
    }).pin();
    for (const [file, from, to, text] of [
      ["x.ts", "1", "2", "2a"],
      ["tsconfig.json", "./x", "./y", "3a"],
      ["node_modules/dep/index.js", '"a"', '"b"', "3b"],
    ]) {
      const { mtime } = fs.statSync(project.path(file));
      fs.utimesSync(project.edit(file, from, to).path(file), mtime, mtime);
      project.assay("check");
      expect(project.read("a.one.received.txt")).toBe(text);
    }
  });
});

describe("a crash", () => {
  const CRASHES = [
    ["an endless loop", "{ for (;;); }", "time limit of 2 s"],
    ["an endless loop after an await", "Promise.resolve().then(() => { for (;;); })", "time limit of 2 s"],
    ["a promise that never settles", "new Promise(() => {})", "never settles"],
    ["process.exit, even if caught", "{ try { process.exit(0); } catch {} return 1; }", "process.exit(0)"],
    ["a killed process", "process.kill(process.pid, 'SIGKILL')", "its process ended"],
    ["no output", "undefined", "printed nothing and returned undefined"],
    ["an unhandled rejection", "{ Promise.reject(new Error('stray')); return 1; }", "stray"],
    ["a missing module", "require('./gone')", "Cannot find module './gone'"],
  ];
  let project, result;
  beforeAll(() => {
    project = new Workspace();
    for (const [index, [, body]] of CRASHES.entries())
      project.write({
        [`a${index}.cases.ts`]: casesFile(
          `run: (n) => (n ? "fine" : (() => ${body})()), examples: { bad: 0, good: 1 }`,
        ),
        [`a${index}.bad.received.txt`]: "stale",
      });
    // The good cases have this limit too, so it is long enough for a busy machine.
    result = project.json("check", "--timeout", "2");
  });

  test.each(CRASHES.map(([name, , cause], index) => [name, cause, `a${index}`]))(
    "%s is exit 2, cannot be approved, and spares the other cases",
    (_, cause, stem) => {
      expect(result.cases.filter(({ id }) => id.startsWith(stem))).toEqual([
        { id: `${stem}.bad`, verdict: "crashed", reason: expect.stringContaining(cause) },
        { id: `${stem}.good`, verdict: "new" },
      ]);
      expect(result.status).toBe(2);
      expect(project.files(new RegExp(`^${stem}.*received`))).toEqual([`${stem}.good.received.txt`]);
    },
  );

  test.each([
    ["a syntax error", "export default {\n  run: (,\n};", "a.cases.ts:2:9: Unexpected"],
    ["a throw", "\nthrow new RangeError('no');", /RangeError: no\n.*a\.cases\.ts:2/],
    ["an endless loop", "for (;;);", "time limit"],
    ["no default export", "export const x = 1;", "export default cases"],
    ["a misspelt field", casesFile("run: String, example: {}"), 'no field "example"'],
    [
      "an input that is not JSON",
      casesFile("run: String, examples: { a: { at: new Date() } }"),
      "examples.a.at is an instance of",
    ],
    [
      "names that differ in letter case",
      casesFile("run: String, examples: { Big: 1, big: 2 }"),
      "would share one",
    ],
  ])("%s in a cases file is located, and its approved files survive a prune", (_, source, cause) => {
    const project = new Workspace({
      "a.cases.ts": source,
      "a.old.approved.txt": "kept",
      "a.old.received.txt": "stale",
    });
    const { status, stdout } = project.assay(
      "check",
      ...(cause === "time limit" ? ["--timeout", "0.1"] : []),
    );
    expect(stdout).toMatch(cause);
    expect(status).toBe(2);
    if (cause !== "time limit") expect(project.assay("approve", "--all", "--prune").status).toBe(2);
    expect(project.snapshot(/txt/)).toEqual({ "a.old.approved.txt": "kept" });
  });

  test("a broken file does not get in the way of a filter about another", () => {
    const project = new Workspace(emitting(`"x"`))
      .pin()
      .write({ "b.cases.ts": "(", "b.two.approved.txt": "" });
    expect(project.verdicts("one")).toEqual({ "a.one": "same" });
    expect(project.verdicts("o")).toEqual({ "a.one": "same", "b.cases.ts": "crashed" });
  });
});

describe("files", () => {
  test("any name stays in its folder, and has one spelling on every system", () => {
    const names = ["../x", "a/b", "a b", "what?:", "dot.", "x".repeat(300), "x".repeat(301)];
    const examples = JSON.stringify(Object.fromEntries(names.map((name) => [name, name])));
    const project = new Workspace({
      "my cases/a.cases.js": casesFile(`run: String, examples: ${examples}`),
    }).pin();
    const long = expect.stringMatching(/^my cases\/a\.x{145}~[0-9a-f]{12}\.approved\.txt$/);
    expect(project.files(/txt$/)).toEqual([
      ...["..%2Fx", "a b", "a%2Fb", "dot%2E", "what%3F%3A"].map((name) => `my cases/a.${name}.approved.txt`),
      long,
      long,
    ]);
    expect(project.verdicts("my cases/a.a/b")).toEqual({ "my cases/a.a/b": "same" });
  });

  test("a case cannot land among another file's", () => {
    const project = new Workspace({
      "a.cases.ts": casesFile(`run: String, examples: { "b.c": 1 }`),
      "a.b.cases.ts": casesFile(`run: String, examples: { c: 2 }`),
    });
    expect(project.verdicts()).toEqual({ "a.cases.ts": "crashed", "a.b.c": "new" });
  });

  test("an orphan fails an unfiltered run; an unclaimed file is only listed", () => {
    const project = new Workspace(emitting(`"x"`))
      .pin()
      .write({ "z.y.approved.txt": "", "a.test.ts": "", "a.test.t.approved.txt": "" });
    expect(project.json("check")).toMatchObject({ status: 0, unclaimed: ["z.y.approved.txt"] });
    project.write({ "a.two.approved.txt": "" });
    expect(project.assay("check")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("a.two.approved.txt"),
    });
    expect(project.assay("check", "a.cases.ts").status).toBe(0);
  });

  test("build output and node_modules are passed over, and a source folder named build is not", () => {
    const source = casesFile("run: String, examples: { one: 1 }");
    const folders = ["dist", "lib", "node_modules/x", "src/build"];
    const project = new Workspace(
      Object.fromEntries(folders.map((folder) => [`${folder}/a.cases.js`, source])),
    );
    project.write({ "tsconfig.json": `{ "compilerOptions": { "outDir": "./lib" } }` });
    expect(project.verdicts()).toEqual({ "src/build/a.one": "new" });
  });

  test("two runs at once each give their own verdict", async () => {
    const examples = JSON.stringify(Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`n${n}`, n])));
    const project = new Workspace({
      "a.cases.ts": casesFile(`run: (n) => n + (process.env.WRONG ?? ""), examples: ${examples}`),
    }).pin();
    const runs = [project.start(["check"]), project.start(["check"], { WRONG: "!" })];
    expect(await Promise.all(runs.map((run) => run.ended))).toEqual([0, 1]);
    expect(runs[0].output).toContain("200 cases: 200 same");
    expect(runs[1].output).toContain("200 cases: 200 changed");
    expect(project.files(/tmp$/)).toEqual([]);
  });
});

describe("the faults of the approvals package are not inherited", () => {
  test("a mismatch makes no request, leaves no stray file, and ignores the home folder's settings", () => {
    const [home, temporary] = [temporaryFolder(), temporaryFolder()];
    const guard = new Workspace(
      {
        ".approvalsConfig": "forceApproveAll: true\n",
        "guard.js": `require("net").Socket.prototype.connect = () => require("fs").writeFileSync(__dirname + "/connected", "");`,
      },
      home,
    );
    const project = new Workspace({ ...emitting(`"new"`), "a.one.approved.txt": "old" });
    const env = {
      HOME: home,
      USERPROFILE: home,
      TMPDIR: temporary,
      NODE_OPTIONS: `--require ${JSON.stringify(guard.path("guard.js"))}`,
    };
    expect(project.assay("check", { env }).status).toBe(1);
    expect(project.snapshot(/txt/)).toEqual({ "a.one.approved.txt": "old", "a.one.received.txt": "new" });
    expect(fs.readdirSync(project.root)).toHaveLength(3);
    expect(guard.files()).toEqual([".approvalsConfig", "guard.js"]);
    expect(fs.readdirSync(temporary)).toEqual([]);
  });

  test("a match writes nothing, even when the bytes differ", () => {
    const project = new Workspace({ ...emitting(String.raw`"a\n"`), "a.one.approved.txt": "a\r\n" });
    const before = fs.statSync(project.root, { bigint: true }).mtimeNs;
    expect(project.assay("check").status).toBe(0);
    expect(fs.statSync(project.root, { bigint: true }).mtimeNs).toBe(before);
  });
});

test("an unknown flag is exit 2", () => {
  expect(new Workspace().assay("check", "--jsno")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("unknown option '--jsno'"),
  });
});
