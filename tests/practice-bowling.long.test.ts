import { Learner } from "./learner";

const SCORER = "src/scorer.ts";

/** Frames that are told of each ball as it comes, where our engine looks ahead through plain arrays. */
const UNTANGLED = `
class Frame {
  rolls: number[] = [];
  points = 0;
  owed = 0;
  standing = 10;
  cleared = false;
  constructor(readonly number: number) {}

  get isFull() {
    if (this.number === 10) return this.rolls.length === (this.cleared ? 3 : 2);
    return this.cleared || this.rolls.length === 2;
  }
  refuse(problem: string) {
    throw new RangeError("frame " + this.number + ", roll " + (this.rolls.length + 1) + ": " + problem);
  }
  roll(pins: number) {
    if (this.isFull) this.refuse("the game is already over");
    if (pins < 0) this.refuse(pins + " is negative");
    if (pins > this.standing) this.refuse(pins + " is more than the " + this.standing + " standing");
    if (!Number.isInteger(pins)) this.refuse(pins + " is not a whole number of pins");
    this.rolls.push(pins);
    this.points += pins;
    this.standing -= pins;
    if (this.standing > 0) return;
    this.standing = 10;
    this.cleared = true;
    if (this.number < 10) this.owed = 3 - this.rolls.length;
  }
  offerBonus(pins: number) {
    if (this.owed > 0) { this.owed--; this.points += pins; }
  }
}

export class Scorer {
  score(rolls: number[]) {
    const played: Frame[] = [];
    for (const pins of rolls) {
      for (const frame of played) frame.offerBonus(pins);
      if (played.length < 10 && (played.at(-1)?.isFull ?? true)) played.push(new Frame(played.length + 1));
      played.at(-1)!.roll(pins);
    }
    let total = 0;
    const frames = played.map((frame) => {
      total += frame.points;
      return { rolls: frame.rolls, total: frame.isFull && frame.owed === 0 ? total : null };
    });
    return { total, complete: played[9]?.isFull ?? false, frames };
  }
}
`;

const WORKSHOP = UNTANGLED.replace("(this.cleared ? 3 : 2)", "3");

test("a learner untangles the scorer, and then adds the house rule", () => {
  const learner = new Learner("bowling").inAHurry(200);

  // It starts with golden masters that have no hole, and no word of the next step.
  const { status, killed, survivors } = learner.json("strength");
  expect([status, survivors.filter(({ kind }) => kind !== "survivor")]).toEqual([0, []]);
  expect(killed).toBeGreaterThan(100);
  expect(learner.briefing + learner.read("README.md")).not.toMatch(/house rule|three balls/i);

  // It refuses a refactoring whose changed output has been approved.
  learner.write({ [SCORER]: UNTANGLED.replace(" && frame.owed === 0", "") }).pin();
  expect(learner.failsStep()).toContain("a refactoring keeps behaviour");
  learner.run("git", ["restore", "approvals"]);

  // It accepts a refactoring into frame objects.
  expect(learner.write({ [SCORER]: UNTANGLED }).passesStep().briefing).toContain("three balls");

  // It refuses a third ball at a fresh rack after an open pair.
  const reset = "if (this.rolls.length === 2 && !this.cleared) this.standing = 10;";
  learner.write({ [SCORER]: WORKSHOP.replace("if (pins < 0)", `${reset} if (pins < 0)`) });
  expect(learner.failsStep()).toContain("does not follow the step's rules");

  // It ends once the workshop's tenth frame is approved, which changes only games with an open tenth.
  const verdicts = Object.entries(learner.write({ [SCORER]: WORKSHOP }).verdicts());
  const changed = verdicts.filter(([, verdict]) => verdict !== "same").map(([id]) => id);
  expect(changed).toEqual(["approvals/scorer.ninth", "approvals/scorer.tenth-open"]);
  expect(learner.accepted("approve", ...changed).passesStep().briefing).toContain("finished");
});

test.each([
  ["untested", () => new Learner("bowling", "--untested").inAHurry().pinsIt()],
  ["as 0.1.0 began it", () => new Learner("bowling").inAHurry().asReleasedAt("refactor")],
])("a learner finishes the exercise %s", (_, start) => {
  const learner = start()
    .write({ [SCORER]: UNTANGLED })
    .passesStep();
  expect(
    learner
      .write({ [SCORER]: WORKSHOP })
      .pin()
      .passesStep().briefing,
  ).toContain("finished");
});
