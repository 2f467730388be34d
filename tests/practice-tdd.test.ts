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
    if (rolls.length > (a + b >= 10 ? 3 : 2)) throw new Error("the game is over");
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

describe("test-driven bowling", () => {
  let learner;
  beforeAll(() => (learner = new Learner("bowling", "--tdd")));

  function writeScore(...body) {
    const source = `export function score(rolls: number[], frame = 1): number { ${body.join("\n")} }`;
    return learner.write({ "src/score.ts": source });
  }

  function expectRedOnlyIn(stem) {
    const red = Object.entries(learner.verdicts()).filter(([, verdict]) => verdict !== "same");
    expect(new Set(red.map(([id]) => id.split(".")[0]))).toEqual(new Set([`approvals/${stem}`]));
  }

  test("a new game begins red, and a constant passes it", () => {
    expectRedOnlyIn("new-game");
    expect(learner.briefing + learner.read("README.md")).not.toMatch(/spare|strike|tenth/i);
    writeScore("return 0;").passesStep();
  });

  test("open frames begin red, and approving the wrong score does not pass them", () => {
    expectRedOnlyIn("open-frames");
    const masters = learner.snapshot(/\.approved\./);
    expect(learner.pin().failsStep()).toContain("does not follow the step's rules");
    learner.write(masters);
    writeScore(SUM).passesStep();
  });

  test("spares begin red, and ten pins across two frames are not one", () => {
    expectRedOnlyIn("spares");
    writeScore(
      "return rolls.reduce((total, pins, i) => total + pins * (rolls[i - 2] + rolls[i - 1] === 10 ? 2 : 1), 0);",
    ).accepted("check");
    expect(learner.failsStep()).toContain("does not follow the step's rules");
    writeScore(OPENING, SPARE_OR_OPEN).passesStep();
  });

  test("strikes begin red, and the usual ten-frame loop passes them", () => {
    expectRedOnlyIn("strikes");
    writeScore(TEN_FRAME_LOOP).passesStep();
  });

  test("the tenth frame begins red even for that loop, and ends the exercise", () => {
    expectRedOnlyIn("tenth-frame");
    writeScore(
      OPENING,
      TENTH.replace("rolls.length > (a + b >= 10 ? 3 : 2)", "rolls[a + b >= 10 ? 3 : 2]"),
      STRIKE,
      SPARE_OR_OPEN,
    ).accepted("check");
    expect(learner.failsStep()).toContain("does not follow the step's rules");
    expect(writeScore(OPENING, TENTH, STRIKE, SPARE_OR_OPEN).passesStep().briefing).toContain("finished");
  });
});
