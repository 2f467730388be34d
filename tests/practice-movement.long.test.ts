import { Learner } from "./learner";

/** A fold over plain data, which shares no structure with the twin or the clean engine. */
const UNTANGLED = `
import type { Point, Script } from "./script";

const PHASES = ["Movement", "Shooting", "Close Combat", "Recovery"];

function span(from: Point, to: Point) {
  const [dx, dy, dz] = to.map((value, axis) => value - from[axis]);
  return Math.sqrt(Math.hypot(dx, dy) + dz ** 2);
}

export function play({ players, models, commands }: Script) {
  const pieces = Object.fromEntries(models.map((model) => [model.name, { ...model, spent: [] as number[] }]));
  let clock = 0;
  const stage = () => {
    const turns = Math.floor(clock / 4);
    return { turn: turns + 1, player: (turns % players) + 1, phase: PHASES[clock % 4] };
  };
  return commands.map((command) => {
    if (!("model" in command)) {
      clock += command.type === "next-turn" ? 4 - (clock % 4) : 1;
      return { type: "phase", ...stage() };
    }
    const piece = pieces[command.model];
    const from = piece.position;
    const to = "to" in command ? command.to : typeof command.target === "string" ? pieces[command.target].position : command.target;
    const distance = span(from, to);
    let used = piece.spent[stage().turn] ?? 0;
    const fits = distance - (piece.movement - used) < 1e-9;
    const type = command.type === "distance" ? "distance" : fits ? "move" : "refused";
    if (type === "move") {
      piece.position = to;
      piece.spent[stage().turn] = used += distance;
    }
    return { type, ...stage(), model: piece.name, from, to, distance, used, left: piece.movement - used };
  });
}
`;
const PUBLISHED = "Math.sqrt(Math.hypot(dx, dy) + dz ** 2)";
const STRAIGHT = "Math.hypot(dx, dy, dz)";

test("the movement exercise starts with golden masters that have no hole", () => {
  const { status, mutants, survivors } = new Learner("movement").json("strength");
  expect(survivors.filter(({ kind }) => kind !== "survivor")).toEqual([]);
  expect(mutants).toBeGreaterThan(100);
  expect(status).toBe(0);
});

test("a learner untangles the manager, and only then fixes the distances", () => {
  const learner = new Learner("movement").inAHurry(200);
  expect(learner.briefing + learner.read("README.md")).not.toMatch(/straight line|complain/);
  learner.remove("src/manager.ts");
  learner.remove("src/model.ts");

  learner.write({ "src/play.ts": UNTANGLED }).edit("src/play.ts", PUBLISHED, STRAIGHT);
  expect(learner.failsStep()).toContain("a refactoring keeps behaviour");
  learner.write({ "src/play.ts": UNTANGLED }).passesStep();
  expect(learner.briefing).toContain("Fix the distances");

  learner.edit("src/play.ts", PUBLISHED, "Math.hypot(dx, dy) + Math.abs(dz)").pin();
  expect(learner.failsStep()).toContain("does not follow the step's rules");
  learner.run("git", ["restore", "approvals"]);

  learner.write({ "src/play.ts": UNTANGLED }).edit("src/play.ts", PUBLISHED, STRAIGHT);
  expect(learner.failsStep()).toContain("the golden masters are not green");
  const changed = ["long-moves", "measuring", "slope", "there-and-back", "third-turn"].map(
    (name) => `movement.${name}`,
  );
  learner.accepted("approve", ...changed).passesStep();
  expect(learner.briefing).toContain("The exercise is finished");
});

test.each([
  ["untested", () => new Learner("movement", "--untested").inAHurry().pinsIt()],
  ["as 0.1.0 began it", () => new Learner("movement").inAHurry().asReleasedAt("refactor")],
])("a learner finishes the exercise %s", (_, start) => {
  const learner = start().write({ "src/play.ts": UNTANGLED }).passesStep();
  expect(learner.edit("src/play.ts", PUBLISHED, STRAIGHT).pin().passesStep().briefing).toContain("finished");
});
