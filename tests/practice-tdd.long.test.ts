import { Learner } from "./learner";

const SUM = "return rolls.reduce((total, pins) => total + pins, 0);";

// Recursion on the rest of the rolls, where our engine groups them into frames first.
const OPENING = `
  const [a = 0, b = 0, c = 0] = rolls;
  if (rolls.length === 0) return 0;`;
const STRIKE = "if (a === 10) return a + b + c + score(rolls.slice(1), frame + 1);";
const SPARE_OR_OPEN = "return a + b + (a + b === 10 ? c : 0) + score(rolls.slice(2), frame + 1);";
const TENTH = `
  if (frame === 10) {
    if (rolls.length > 3) throw new Error("the game is over");
    return a + b + c;
  }`;

const TEN_FRAME_LOOP = `
  let total = 0;
  for (let ball = 0; frame <= 10; frame++) {
    const [a = 0, b = 0, c = 0] = rolls.slice(ball);
    total += a + b >= 10 ? a + b + c : a + b;
    ball += a === 10 ? 1 : 2;
  }
  return total;`;

test("a learner test-drives bowling, and each step refuses what falls short", () => {
  const learner = new Learner("bowling", "--tdd").inAHurry(200);

  function writeScore(...body) {
    const source = `export function score(rolls: number[], frame = 1): number { ${body.join("\n")} }`;
    return learner.write({ "src/score.ts": source });
  }

  function addTest(stem, name, rolls, answer) {
    learner.edit(`approvals/${stem}.cases.ts`, "examples: {", `examples: { ${name}: [${rolls}],`);
    learner.write({ [`approvals/${stem}.${name}.approved.txt`]: `${answer}\n` });
  }

  function expectRedOnlyIn(stem) {
    const red = Object.entries(learner.verdicts()).filter(([, verdict]) => verdict !== "same");
    expect(new Set(red.map(([id]) => id.split(".")[0]))).toEqual(new Set([`approvals/${stem}`]));
  }

  // A new game begins red, and a constant passes it.
  expectRedOnlyIn("new-game");
  expect(learner.briefing + learner.read("README.md")).not.toMatch(/spare|strike|tenth/i);
  expect(writeScore("return 0;").failsStep()).toContain("add an example of your own");
  addTest("new-game", "miss", [0], 0);
  learner.passesStep();

  // Open frames begin red, and approving the wrong score does not pass them.
  expectRedOnlyIn("open-frames");
  const masters = learner.snapshot(/\.approved\./);
  expect(learner.assay("check").stdout).not.toContain("approve ");
  learner.run("git", ["clean", "-fdq"]);
  expect(learner.pin().failsStep()).toContain("assay practice restore");
  expect(learner.accepted("practice", "restore").snapshot(/\.approved\./)).toEqual(masters);

  writeScore(SUM);
  addTest("open-frames", "misses", [0, 0], 0);
  expect(learner.failsStep()).toContain("fails on the code with which this step began");
  addTest("open-frames", "nine", [9], 9);
  learner.remove("approvals/open-frames.one-ball.approved.txt");
  expect(learner.failsStep()).toContain("supplied tests are gone");
  learner.accepted("practice", "restore").passesStep();

  // Spares begin red, and ten pins across two frames are not one.
  expectRedOnlyIn("spares");
  writeScore(
    "return rolls.reduce((total, pins, i) => total + pins * (rolls[i - 2] + rolls[i - 1] === 10 ? 2 : 1), 0);",
  ).accepted("check");
  expect(learner.failsStep()).toMatch(/differs approvals\/spares\n[^]*does not follow the step's rules/);
  addTest("spares", "late", [0, 10, 1], 12);
  writeScore(OPENING, SPARE_OR_OPEN).passesStep();

  // Strikes begin red, and the usual ten-frame loop passes them.
  expectRedOnlyIn("strikes");
  addTest("strikes", "three", [10, 10, 10], 60);
  writeScore(TEN_FRAME_LOOP).passesStep();

  // The tenth frame begins red even for that loop, and ends the exercise.
  expectRedOnlyIn("tenth-frame");
  writeScore(OPENING, TENTH.replace("rolls.length > 3", "rolls[3]"), STRIKE, SPARE_OR_OPEN).accepted("check");
  expect(learner.failsStep()).toContain("does not follow the step's rules");
  addTest("tenth-frame", "third", [...Array(20).fill(0), 7], 7);
  expect(writeScore(OPENING, TENTH, STRIKE, SPARE_OR_OPEN).passesStep().briefing).toContain("finished");
});

test("each skipped step leaves code that is green but for the next step's tests", () => {
  const learner = new Learner("bowling", "--tdd").inAHurry();
  for (const stem of ["open-frames", "spares", "strikes", "tenth-frame"]) {
    const red = Object.entries(learner.accepted("practice", "skip").verdicts()).filter(
      ([, verdict]) => verdict !== "same",
    );
    expect(new Set(red.map(([id]) => id.split(".")[0]))).toEqual(new Set([`approvals/${stem}`]));
  }
});

test("an exercise that 0.1.0 began keeps its standard tenth frame, and asks for no test of the learner's", () => {
  const standard = TENTH.replace("> 3", "> (a + b >= 10 ? 3 : 2)");
  const learner = new Learner("bowling", "--tdd")
    .inAHurry()
    .asReleasedAt("new-game")
    .write({
      "src/score.ts": `export function score(rolls, frame = 1) { ${[OPENING, standard, STRIKE, SPARE_OR_OPEN].join("\n")} }`,
    });
  for (let step = 0; step < 5; step++) learner.passesStep();
  expect(JSON.parse(learner.read(".practice.json"))).toEqual({
    version: 1,
    kata: "bowling",
    tdd: true,
    step: "finished",
  });
});
