import { Learner } from "./learner";

// The solutions are mutable classes written from the briefs, where the clean engine is pure functions.
const GAME = "src/game.ts";

const WITHOUT_GLOBALS = `
import type { Report } from "./types";

const wrap = (value: number) => value - 1024 * Math.floor(value / 1024);

class Body {
  constructor(public x: number, public y: number, public dx: number, public dy: number) {}
  move(seconds: number) {
    this.x = wrap(this.x + seconds * this.dx);
    this.y = wrap(this.y + seconds * this.dy);
  }
}

class Sky {
  visits = 0;
  away = 0;
  here = 0;
  ufo?: Body;
  constructor(protected report: Report) {}
  saucer() {
    return this.ufo;
  }
  update(seconds: number) {
    this.ufo?.move(seconds);
    if (this.ufo && (this.here += seconds) > 7) this.leave();
    else if (!this.ufo && (this.away += seconds) > 7) this.appear();
  }
  appear() {
    this.here = 0;
    this.ufo = new Body(0, 1024 * Math.random(), this.visits++ % 2 ? -150 : 150, 0);
    this.report("appear", this.ufo);
  }
  leave() {
    this.away = 0;
    this.report("leave", this.ufo!);
    this.ufo = undefined;
  }
}

export const newGame = (report: Report) => new Sky(report);
`;

const TOGGLE = `if (this.timer > 7) {
      if (this.ufo) this.leave();
      else this.appear();
    }`;
const ZERO_ON_LEAVING = "leave() {\n    this.timer = 0;";

const ONE_TIMER = WITHOUT_GLOBALS.replace("away = 0;\n  here = 0;", "timer = 0;")
  .replace(/if \(this.ufo && .*\n.*/, `this.timer += seconds;\n    ${TOGGLE}`)
  .replace(/this\.(here|away) = 0/g, "this.timer = 0");

const TURNING = ONE_TIMER.replace(
  TOGGLE,
  `${TOGGLE} else if (this.ufo) this.act(this.ufo, seconds);
  }
  act(ufo, seconds) {
    ufo.sinceTurn = (ufo.sinceTurn ?? 0) + seconds;
    if (ufo.sinceTurn >= 1.1) {
      ufo.sinceTurn = 0;
      const slope = [0, 0, -1, 1][Math.floor(Math.random() * 4)];
      const across = 150 / Math.hypot(1, slope);
      ufo.dx = ufo.dx < 0 ? -across : across;
      ufo.dy = slope * across;
      this.report("turn", ufo);
    }`,
);

const FIRING = `${TURNING.replace("new Sky(report)", "new Battle(report)")}
const SHIP = new Body(512, 512, 0, 0);

class Battle extends Sky {
  now = 0;
  missiles = new Set();
  update(seconds) {
    this.now += seconds;
    if (this.hitAt && this.now - this.hitAt > 4) {
      this.hitAt = undefined;
      this.report("ship-back", SHIP);
    }
    for (const missile of this.missiles) {
      missile.move(Math.min(seconds, missile.fuel));
      missile.fuel -= seconds;
      if (!this.hitAt && Math.hypot(missile.x - 512, missile.y - 512) <= 25) {
        this.hitAt = this.now;
        this.report("ship-hit", SHIP);
      }
      if (missile.fuel > 0) continue;
      this.missiles.delete(missile);
      this.report("missile-gone", missile);
    }
    super.update(seconds);
  }
  act(ufo, seconds) {
    super.act(ufo, seconds);
    ufo.sinceShot = (ufo.sinceShot ?? 0) + seconds;
    if (ufo.sinceShot < 1) return;
    ufo.sinceShot = 0;
    if (this.missiles.size === 2) return;
    const [aim, angle] = [Math.random(), 2 * Math.PI * Math.random()];
    const [x, y] = aim < 0.25 && !this.hitAt ? [512 - ufo.x, 512 - ufo.y] : [Math.cos(angle), Math.sin(angle)];
    const scale = 500 / (3 * Math.hypot(x, y));
    const missile = Object.assign(new Body(ufo.x, ufo.y, x * scale, y * scale), { fuel: 3 });
    this.missiles.add(missile);
    this.report("fire", missile);
  }
}
`;

const CHANGED = "a refactoring keeps behaviour";
const AGAINST_RULES = "does not follow the step's rules";

test("the saucer exercise starts with golden masters that have no hole", () => {
  const { status, mutants, survivors } = new Learner("saucer").json("strength");
  expect(survivors.filter(({ kind }) => kind !== "survivor")).toEqual([]);
  expect(mutants).toBeGreaterThan(100);
  expect(status).toBe(0);
});

test("a learner removes the globals and a timer, then adds turning and firing", () => {
  const learner = new Learner("saucer").inAHurry(200);
  const writes = (source: string): Learner => learner.write({ [GAME]: source });
  expect(learner.briefing + learner.read("README.md")).not.toMatch(/zigzag|missile/);

  expect(learner.failsStep()).toContain("as it was");
  for (const file of learner.files(/^src/))
    learner.write({ [file]: learner.read(file).replace(/\bG\b/g, "state") });
  expect(learner.failsStep()).toContain("two games disturb each other");
  learner.remove("src/globals.ts");
  learner.remove("src/saucer.ts");
  writes(WITHOUT_GLOBALS).passesStep();

  // The article's slips: an `else` on the timer's test, and a timer that is not zeroed, here approved as well.
  writes(ONE_TIMER).edit(GAME, TOGGLE, "if (this.timer > 7) this.appear(); else if (this.ufo) this.leave();");
  expect(learner.failsStep()).toContain(CHANGED);
  writes(ONE_TIMER).edit(GAME, ZERO_ON_LEAVING, "leave() {").pin();
  expect(learner.assay("check").status).toBe(0);
  expect(learner.failsStep()).toContain(CHANGED);
  learner.run("git", ["restore", "approvals"]);
  writes(ONE_TIMER).passesStep();
  expect(learner.briefing).toContain("Add turning");

  writes(TURNING).edit(GAME, "ufo.sinceTurn = 0", "ufo.sinceTurn -= 1.1");
  expect(learner.failsStep()).toContain(AGAINST_RULES);
  writes(TURNING).pin().passesStep();

  writes(FIRING).edit(GAME, "this.hitAt > 4", "this.hitAt >= 4");
  expect(learner.failsStep()).toContain(AGAINST_RULES);
  writes(FIRING).pin().passesStep();
  expect(learner.briefing).toContain("The exercise is finished");
}, 300_000);

test.each([
  ["untested", () => new Learner("saucer", "--untested").inAHurry().pinsIt()],
  ["as 0.1.0 began it", () => new Learner("saucer").inAHurry().asReleasedAt("remove-globals")],
])(
  "a learner finishes the exercise %s",
  (_, start) => {
    const learner = start();
    for (const source of [WITHOUT_GLOBALS, ONE_TIMER, TURNING, FIRING])
      learner
        .write({ [GAME]: source })
        .pin()
        .passesStep();
    expect(learner.briefing).toContain("finished");
  },
  300_000,
);

test("a pair who come late skip to firing, and can finish from there", () => {
  const learner = new Learner("saucer", "--untested").inAHurry();
  for (const step of [1, 2, 3, 4])
    expect(learner.accepted("practice", "skip").briefing).toContain(`Step ${step} is skipped`);
  expect(learner.assay("check").stdout).toBe("7 cases: 7 same\n");
  const masters = learner.snapshot(/\.approved\./);
  expect(
    learner
      .write({ [GAME]: TURNING })
      .pin()
      .snapshot(/\.approved\./),
  ).toEqual(masters);
  expect(
    learner
      .write({ [GAME]: FIRING })
      .pin()
      .passesStep().briefing,
  ).toContain("finished");
}, 300_000);
