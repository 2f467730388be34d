import { Learner } from "./learner";
import { Workspace } from "./workspace";

const refactored = () => new Learner("gilded-rose").edit("src/inn.ts", "it.sellIn -= 1", "it.sellIn--");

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
  [["next"], /in no exercise/],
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

test("white space is no refactoring", () => {
  expect(new Learner("gilded-rose").edit("src/inn.ts", "let late", "let   late").failsStep()).toMatch(
    /as it was/,
  );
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
  const learner = new Learner("gilded-rose");
  learner.write({
    ".practice.json": `\ufeff{ "version": 1, "kata": "gilded-rose", "tdd": false, "step": "finished" }\r\n`,
  });
  expect(learner.passesStep().briefing).toMatch(/finished/);
  for (const text of ["{", "null", `{ "version": 2 }`, `{ "version": 1, "kata": "bowling", "step": "?" }`]) {
    expect(learner.write({ ".practice.json": text }).assay("practice", "next")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/git restore/),
    });
    expect(learner.read(".practice.json")).toBe(text);
  }
});
