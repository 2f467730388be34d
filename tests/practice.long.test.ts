import { Learner } from "./learner";
import { Workspace } from "./workspace";

const refactored = () =>
  new Learner("gilded-rose").inAHurry().edit("src/inn.ts", "quality = 1 + stock[n]!.quality", "quality++");

test("with no kata named, it lists them", () => {
  expect(new Workspace().assay("practice")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/gilded-rose[^]*bowling --tdd[^]*movement[^]*saucer/),
  });
});

test("it makes a committed project with no git identity, in which everything works with no install", () => {
  const parent = new Workspace();
  expect(parent.assay("practice", "gilded-rose").stdout).toMatch(/cd gilded-rose\n[^]*Step 1 of 2/);
  const project = new Workspace({}, parent.path("gilded-rose"));
  expect(project.run("git", ["status", "--porcelain"])).toMatchObject({ status: 0, stdout: "" });
  expect(["check", "diff"].map((command) => project.assay(command).status)).toEqual([0, 0]);
});

test.each([
  [["bowling", "."], /not an empty folder/],
  [["bowling", "mine.txt"], /not an empty folder/],
  [["chess"], /no kata "chess"/],
  [["saucer", "--tdd"], /Only bowling/],
  [["bowling", "--tdd", "--untested"], /Choose one/],
  [["next"], /in no exercise/],
  [["back"], /in no exercise/],
])("practice %j is exit 2, and writes nothing", (words, cause) => {
  const folder = new Workspace({ "mine.txt": "mine" });
  expect(folder.assay("practice", ...words)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(cause),
  });
  expect(folder.snapshot()).toEqual({ "mine.txt": "mine" });
});

test("without git, nothing is left behind", () => {
  const folder = new Workspace();
  expect(folder.assay("practice", "bowling", { env: { PATH: "" } })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/git is not installed/),
  });
  expect(folder.has("bowling")).toBe(false);
});

test.each([
  ["white space", "let n", "let   n", /as it was/],
  ["a comment", "let n", "/* done */ let n", /as it was/],
  ["another quote style", '"Aged Brie"', "'Aged Brie'", /as it was/],
  [
    "code with a type error",
    "let n = 0",
    "let n = 0, unused: string = 1",
    /src\/inn.ts:11: Type 'number'[^]*type errors/,
  ],
])("%s is no refactoring", (_, from, to, reason) => {
  expect(new Learner("gilded-rose").inAHurry().edit("src/inn.ts", from, to).failsStep()).toMatch(reason);
});

test("status shows the design before and now, and next adds the questions", () => {
  const learner = new Learner("gilded-rose")
    .inAHurry()
    .edit(
      "src/inn.ts",
      "if (!(stock[n]!.sellIn > 4)) {\n                if (",
      "{\n if (stock[n]!.sellIn < 5 && ",
    );
  expect(learner.accepted("practice").briefing).toMatch(/Step 1 of 2[^]*Deepest nesting +8 +7\n/);
  expect(learner.passesStep().briefing).toMatch(
    /Deepest nesting +8 +7[^]*Modelling: [^]*Refactoring: [^]*Step 2/,
  );
  expect(learner.run("git", ["status", "--porcelain"]).stdout).toBe("");
});

test("hints get plainer one at a time, and change no file", () => {
  const learner = new Learner("bowling");
  const counts = [1, 2, 3, 4].map(
    () => learner.accepted("practice", "hint").briefing.match(/^Hint /gm).length,
  );
  expect([counts, learner.run("git", ["status", "--porcelain"]).stdout]).toEqual([[1, 2, 3, 3], ""]);
});

test("a red check says to undo, and back keeps all of the abandoned work on a branch", () => {
  const learner = new Learner("gilded-rose").inAHurry();
  const start = learner.snapshot(/^src/);
  learner.edit("src/inn.ts", "< 50", "< 40");
  learner.run("git", ["-c", "user.name=L", "-c", "user.email=l@example.com", "commit", "-am", "Mine"]);
  const abandoned = learner.write({ "src/new.ts": "// not yet added" }).snapshot(/^src/);
  const { stdout } = learner.assay("check");
  expect([/undo the edit/.test(stdout), /assay approve/.test(stdout)]).toEqual([true, false]);
  expect(learner.failsStep()).toContain("assay practice back");

  expect(learner.accepted("practice", "back").briefing).toContain(
    "git restore --source abandoned/refactor-1 .",
  );
  expect([learner.snapshot(/^src/), learner.run("git", ["status", "--porcelain"]).stdout]).toEqual([
    start,
    "",
  ]);
  learner.run("git", ["restore", "--source", "abandoned/refactor-1", "."]);
  expect(learner.snapshot(/^src/)).toEqual(abandoned);
  expect(learner.accepted("practice", "skip").briefing).toMatch(/abandoned\/refactor-2[^]*Step 2 of 2/);
  expect(learner.assay("check").status).toBe(0);
});

test("under --watch, the first failure fits a screen of 30 rows", async () => {
  const running = new Learner("gilded-rose")
    .inAHurry()
    .edit("src/inn.ts", "< 50", "< 4")
    .startAtTerminal(["check", "--watch"]);
  await running.next(/Watching/).finally(() => running.child.kill());
  const rows = running.output
    .split("\n")
    .reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / 80)), 0);
  expect([rows <= 30, running.output]).toEqual([
    true,
    expect.stringMatching(/changed approvals.*\n.*lines changed[^]*\n {2}\+ /),
  ]);
});

test("the learner's own commits do not move the step's start, and next works from a subfolder", () => {
  const learner = refactored();
  learner.run("git", ["-c", "user.name=L", "-c", "user.email=l@example.com", "commit", "-am", "Mine"]);
  expect(learner.assay("practice", "next", { cwd: "src" })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Step 2 of 2/),
  });
  expect(learner.read("STEP.md")).toMatch(/Conjured/);
});

test("progress of version 1 opens, and a damaged file is an error that stays as it is", () => {
  const learner = new Learner("gilded-rose").inAHurry();
  learner.write({
    ".practice.json": `\ufeff{ "version": 1, "kata": "gilded-rose", "tdd": false, "step": "finished" }\r\n`,
  });
  expect(learner.passesStep().briefing).toMatch(/finished/);
  for (const text of ["{", "null", `{ "version": 3 }`, `{ "version": 1, "kata": "bowling", "step": "?" }`]) {
    expect(learner.write({ ".practice.json": text }).assay("practice", "next")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/git restore/),
    });
    expect(learner.read(".practice.json")).toBe(text);
  }
});
