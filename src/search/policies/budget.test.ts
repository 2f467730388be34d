import { fakeSide, inputsOf, taking } from "../../../tests/fake-suite";
import { observeAll } from "../side";
import { Budget, MadeUpLimits, stepsLike, TimeLimit } from "./budget";

const upTo = (count) => inputsOf(...Array(count).keys());

test("a slow input gets the full limit, and raises the short one", async () => {
  const side = fakeSide(() => taking(700));
  expect((await observeAll(side, upTo(2))).map(({ status }) => status)).toEqual(["succeeded", "succeeded"]);
  expect(side.calls.map(({ limitMs }) => limitMs)).toEqual([500, 10_000, 2800]);
});

test("only the first hang is waited out, and after twelve no more inputs are run", async () => {
  const side = fakeSide(() => taking(Infinity));
  expect(await observeAll(side, upTo(100))).toHaveLength(12);
  expect(side.calls.filter(({ limitMs }) => limitMs > 500)).toHaveLength(1);
});

test("past a deadline, the first hang ends a batch, and a batch with none is run whole", async () => {
  const late = () => new TimeLimit(1000, Budget.ofSeconds(1, Infinity, performance.now() - 2000));
  const countRun = async (ms) =>
    (
      await observeAll(
        fakeSide(() => taking(ms)),
        upTo(100),
        {},
        late(),
      )
    ).length;
  expect([await countRun(Infinity), await countRun(5)]).toEqual([1, 100]);
});

test("a count of runs is spent in full, and can be cut short but never extended", () => {
  const budget = new Budget(100_000);
  budget.spend(60_000);
  expect(budget.runsLeft).toBe(40_000);
  budget.endWithin(10);
  budget.endWithin(1000);
  expect(budget.runsLeft).toBe(10);
});

test("with no count, a search ends once it has gone as long without news as it took to get there", () => {
  const budget = new Budget();
  budget.spend(19_000);
  budget.noteNews();
  budget.spend(19_999);
  expect(budget.isSpent).toBe(false);
  budget.spend(1);
  expect(budget.isSpent).toBe(true);
});

test("a stage of a budget that is late is late, and one of an endless budget is not", () => {
  expect(Budget.ofSeconds(1, 10, performance.now() - 2000).part(0.5).isLate).toBe(true);
  expect(new Budget(10).part(0.5).isLate).toBe(false);
});

test("a stage gives way to the time that must be left after it, and never grows", () => {
  const whole = Budget.ofSeconds(1000);
  const stage = whole.part(0.8);
  expect([300_000, 500_000].map((ms) => stage.endingBefore(whole, 600_000).allows(ms))).toEqual([
    true,
    false,
  ]);
  expect(stage.endingBefore(whole, 0).allows(900_000)).toBe(false);
});

test("made-up inputs get the steps that news has needed, and now and then the most", () => {
  const limits = new MadeUpLimits();
  limits.allow(20_000);
  expect([1, 15, 16].map((batch) => limits.forBatch(batch).maxSteps)).toEqual([40_000, 40_000, 300_000]);
});

test("a mutant gets millions of steps however short the original's run, and hundreds of times a long one's", () => {
  expect([stepsLike(0, 2000), stepsLike(10_000, 2000), stepsLike(10_000)]).toEqual([2e6, 7e6, 51_000]);
});
