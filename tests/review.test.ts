import fs from "node:fs";
import path from "node:path";
import { casesFile, onUnix, ROOT, Workspace } from "./workspace";

const lines = (text) => text.replaceAll(" ", "\n") + "\n";
const pending = (changes) =>
  new Workspace(
    Object.fromEntries(
      Object.entries(changes).flatMap(([name, [approved, received]]) => [
        ...(approved === undefined ? [] : [[`${name}.approved.txt`, approved]]),
        [`${name}.received.txt`, received],
      ]),
    ),
  );

async function review(project, keys, words = [], env = {}) {
  const running = project.startAtTerminal(["review", ...words], env);
  for (const key of keys) {
    await running.next(/ > $/);
    running.child.stdin.write(typeof key === "function" ? key() : key);
  }
  return { status: await running.ended, output: running.output };
}

describe("review", () => {
  test("approves, rejects, skips and quits, file by file", async () => {
    const project = pending({
      a: ["1", "2"],
      b: ["1", "2"],
      c: ["1", "2"],
      d: [undefined, "2"],
      e: ["1", "2"],
    });
    const { status, output } = await review(project, "arsq");
    expect(project.snapshot()).toEqual({
      ...{ "a.approved.txt": "2", "b.approved.txt": "1", "c.approved.txt": "1", "c.received.txt": "2" },
      ...{ "d.received.txt": "2", "e.approved.txt": "1", "e.received.txt": "2" },
    });
    expect([status, output]).toEqual([
      1,
      expect.stringMatching(/- 1\n\+ 2\n[^]*1 approved, 1 rejected, 3 skipped/),
    ]);
  });

  test("ignores other keys, such as an arrow's ESC [ A, and exits 0 once all is approved", async () => {
    const project = pending({ a: ["1", "2"], b: ["1", "2"] });
    expect((await review(project, ["x\x1b[A\x01s"], ["a.received.txt"])).output).toMatch(/1 skipped/);
    expect((await review(project, "aa")).status).toBe(0);
  });

  test("takes a file hunk by hunk, and leaves the rest pending", async () => {
    const project = pending({ a: [lines("a b c d e f"), lines("A b x c d F")] });
    await review(project, "hyny");
    expect(project.snapshot()).toEqual({
      "a.approved.txt": lines("A b c d F"),
      "a.received.txt": lines("A b x c d F"),
    });
    await review(project, "hy");
    expect(project.snapshot()).toEqual({ "a.approved.txt": lines("A b x c d F") });
  });

  test("approves the bytes that it showed, though a run has since written others", async () => {
    const project = pending({ a: ["1", Buffer.of(0x32, 0xff)] });
    const { output } = await review(project, [() => (project.write({ "a.received.txt": "unseen" }), "a")]);
    expect(project.snapshot()).toEqual({ "a.approved.txt": "2\xff", "a.received.txt": "unseen" });
    expect(output).toMatch(/still pending/);
  });

  test("spares an approved file that changed while it was shown", async () => {
    const project = pending({ a: ["1", "2"] });
    const { status } = await review(project, [() => (project.write({ "a.approved.txt": "pulled" }), "a")]);
    expect([status, project.read("a.approved.txt")]).toEqual([2, "pulled"]);
  });

  test("Ctrl-C changes nothing, and control characters in the output stay text", async () => {
    const project = pending({ a: ["1", "\x1b[2J"] });
    const { status, output } = await review(project, "\x03");
    expect([status, project.read("a.approved.txt")]).toEqual([130, "1"]);
    expect(output).toContain("<U+001B>[2J");
  });

  test("with no terminal it lists what is pending, and the commands", () => {
    const project = pending({ a: ["1", "2"] });
    expect(project.assay("review", { input: "a" })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/ {2}a\n[^]*assay approve a\n/),
    });
    expect(project.read("a.approved.txt")).toBe("1");
    expect(new Workspace().assay("review").status).toBe(0);
  });

  test("a tool that is unknown or not installed is exit 2", () => {
    const project = pending({ a: ["1", "2"] });
    expect(project.assay("review", "--tool", "../x")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Choose from .*meld/),
    });
    expect(project.assay("review", "--tool", "kompare", { env: { PATH: project.root } })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/kompare is not installed/),
    });
  });

  onUnix("--tool shows one pair at a time, and leaves no empty approved file", async () => {
    const tools = new Workspace({ meld: `#!/bin/sh\necho "<$(cat "$1")|$(cat "$2")>"` });
    fs.chmodSync(tools.path("meld"), 0o755);
    const project = pending({ a: ["old", "new"], b: [undefined, "first"] });
    const { output } = await review(project, "as", ["--tool", "meld"], {
      PATH: tools.root + path.delimiter + process.env.PATH,
    });
    expect(output).toMatch(/^<old\|new>\n[^]*approved\n\n<\|first>/);
    expect(project.files()).toEqual(["a.approved.txt", "b.received.txt"]);
  });

  onUnix(
    "every tool that --tool lists is started with the two files, from a package with nothing installed",
    async () => {
      const programs = {
        ...{ beyondcompare: "bcomp", diffmerge: "DiffMerge", gitdiff: "git", p4merge: "p4merge" },
        ...{ tortoisemerge: "TortoiseMerge", vimdiff: "vim", visualstudio: "devenv", vscode: "code" },
      };
      const project = pending({ a: ["old", "new"] });
      const names = /Choose from (.*)\./.exec(project.assay("review", "--tool", "?").stderr)[1].split(", ");
      expect(names).toHaveLength(14);
      expect(fs.readFileSync(path.join(ROOT, "dist/vendor/approvals-reporters.js"), "utf8")).not.toMatch(
        /[^_]require\("(?!node:|fs"|path"|child_process")/,
      );
      for (const name of names) {
        const program = programs[name] ?? name;
        const tools = new Workspace({
          [program]: `#!/bin/sh\nfor word; do [ -f "$word" ] && cat "$word"; done`,
        });
        fs.chmodSync(tools.path(program), 0o755);
        const PATH = tools.root + path.delimiter + process.env.PATH;
        expect([name, (await review(project, "s", ["--tool", name], { PATH })).output.slice(0, 6)]).toEqual([
          name,
          "oldnew",
        ]);
      }
    },
  );
});

describe("approve --only", () => {
  test.each([
    ["a changed line, by its new form", "a1 b1", "a2 b2", "b2", "a1 b2"],
    ["a changed line, by its old form", "a1 b1", "a2 b2", "^b1$", "a1 b2"],
    [
      "an added line among changed ones",
      "apple=1 pear=1",
      "apple=2 fig=9 pear=2",
      "fig",
      "apple=1 fig=9 pear=1",
    ],
    ["a removed line", "apple=1 fig=9 pear=1", "apple=2 pear=2", "fig", "apple=1 pear=1"],
    [
      "no line that a match replaces",
      "top aged-brie end",
      "top conjured-cake end",
      "cake",
      "top aged-brie conjured-cake end",
    ],
    ["no line that faces a match by chance", "fig pear", "oops uh", "fig", "pear"],
  ])("takes %s", (_, approved, received, pattern, expected) => {
    const project = pending({ a: [lines(approved), lines(received)] });
    expect(project.assay("approve", "--only", pattern).status).toBe(0);
    expect(project.snapshot()).toEqual({
      "a.approved.txt": lines(expected),
      "a.received.txt": lines(received),
    });
  });

  test("finishes a file whose changes all match, and leaves new and binary files whole", () => {
    const project = pending({ a: ["x1", "x2"], b: [undefined, lines("x y")], c: ["x", "x\0"] });
    expect(project.assay("approve", "--only", "x").stdout).toMatch(
      /approved a.approved.txt\n\nleft b: it is new.*\nleft c: it is binary/,
    );
    expect(project.files()).toEqual(["a.approved.txt", "b.received.txt", "c.approved.txt", "c.received.txt"]);
  });

  test.each([
    ["(", /Unterminated group/],
    ["", /empty/],
    ["absent", /No changed line/],
  ])("%p is exit 2, and changes nothing", (pattern, cause) => {
    const project = pending({ a: ["1", "2"] });
    expect(project.assay("approve", "--only", pattern)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(cause),
    });
    expect(project.read("a.approved.txt")).toBe("1");
  });
});

describe("the 30-day table", () => {
  const table = () =>
    new Workspace({
      "table.cases.ts": casesFile(
        `run: () => kata.run({ rules: "published", format: "text", numbers: {}, switches: new Set() }), examples: { days: 30 }`,
        `import { kata } from "./gilded-rose/kata";`,
      ),
    })
      .copyEngine("gilded-rose")
      .pin()
      .edit("gilded-rose/rules.ts", "<= 10", "<= 9");

  test("moving the ten-day threshold is reported in 30 lines that name the first day and the item", () => {
    const { stdout } = table().assay("check");
    expect(stdout.split("\n").length).toBeLessThanOrEqual(30);
    // The pass that starts at 15 has 10 days left on day 5.
    expect(stdout).toMatch(
      /first at line \d+, under "day 5"\.\n {2}All of them start with "Backstage passes/,
    );
  });

  test.each([
    ["as written", (text) => text],
    ["saved on Windows", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ])("--only Conjured takes that change, and check still fails on the bug: %s", (_, save) => {
    const project = table().edit(
      "gilded-rose/rules.ts",
      "conjured: { fresh: () => -2",
      "conjured: { fresh: () => -3",
    );
    project
      .write({ "table.days.approved.txt": save(project.read("table.days.approved.txt")) })
      .assay("check");
    expect(project.assay("approve", "--only", "Conjured").stdout).toMatch(
      /approved 2 lines of table.days, and left \d+ changed lines\n {2}line \d+: Backstage/,
    );
    expect(project.assay("check")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/All of them start with "Backstage/),
    });
    expect(project.edit("gilded-rose/rules.ts", "<= 9", "<= 10").assay("check").status).toBe(0);
  });
});
