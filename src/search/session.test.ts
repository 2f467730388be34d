import { setTimeout as sleep } from "node:timers/promises";
import { fakeSide, inputsOf, tracing } from "../../tests/fake-suite";
import { noClues } from "../core/clues";
import { Chance } from "./chance";
import { Corpus } from "./corpus";
import { Budget } from "./policies/budget";
import { Overlooked } from "./policies/overlooked";
import { Session } from "./session";
import { Sides } from "./sides";

/** A search among numbers, in which each thousand is a region. `delays` are its runners', in milliseconds. */
function searchOn(delays, regionOf: (n, run) => number = (n) => Math.floor(n / 1000)) {
  const side = fakeSide((n, { run }) => tracing({ reached: [regionOf(n, run)], clues: noClues() }));
  const { observe } = side.suite;
  const using = (ms) => ({
    ...side.suite,
    using,
    observe: (...request) => sleep(ms).then(() => observe(...request)),
  });
  const chance = new Chance(1);
  const near = (n) => inputsOf(n + chance.below(1200))[0];
  const space = {
    seeds: inputsOf(0),
    maxSize: Infinity,
    fresh: () => near(0),
    learn:
      ({ input }) =>
      () =>
        near(Number(input)),
  };
  const sides = Sides.of({ ...side, suite: using(delays[0]), helpers: delays.slice(1) });
  const session = new Session(sides, new Corpus(space, chance, new Overlooked()));
  return { session, calls: side.calls, found: () => session.corpus.finds.map(({ input }) => input) };
}

test("what is found depends on neither the number of runners nor their speed", async () => {
  const searches = [searchOn([1]), searchOn([9, 1, 4])];
  await Promise.all(searches.map(({ session }) => session.advance(new Budget(4000))));
  expect(searches[0].found().length).toBeGreaterThan(5);
  expect(searches[1].found()).toEqual(searches[0].found());
});

test("few inputs get a full run, and every find has had one", async () => {
  const { session, calls, found } = searchOn([1]);
  await session.advance(new Budget(2000));
  const inFull = calls.filter(({ run }) => run === "full").map(({ input }) => String(input));
  expect(inFull.length).toBeLessThan(calls.length / 20);
  expect(inFull).toEqual(expect.arrayContaining(found()));
});

test("it goes on from where it rested, and tries no input twice", async () => {
  const { session, calls, found } = searchOn([1]);
  await session.advance(new Budget(300));
  const early = found().length;
  await session.advance(new Budget(700));
  const lean = calls.filter(({ run }) => run === "lean").map(({ input }) => input);
  expect([lean.length, new Set(lean).size]).toEqual([1001, 1001]);
  expect(found().length).toBeGreaterThan(early);
});

test("what only shared modules reach is never a find, and makes the modules fresher", async () => {
  const { session } = searchOn([1], (n, run) => (run === "lean" && n > 0 ? 99 : 0));
  await session.advance(new Budget(300));
  expect(session.corpus.finds.flatMap(({ reached }) => reached)).not.toContain(99);
  expect(session.sides.freshness.manner.run).toBe("full");
});

test("it ends once nearly all that it makes are repeats", async () => {
  const { session, calls } = searchOn([1], () => 0);
  await session.advance(new Budget(1_000_000));
  expect(calls.length).toBeGreaterThan(1000);
  expect(calls.length).toBeLessThan(1200);
});

test.each([
  ["all run with no budget of their own", undefined, 100],
  ["stop after the first few once theirs is late", Budget.ofSeconds(0), 16],
  ["all run while theirs has time", Budget.ofSeconds(3600), 100],
])("seeds %s", async (_, budgetOfSeeds, runs) => {
  const { session } = searchOn([1]);
  Object.assign(session.corpus.space, { seeds: inputsOf(...Array(100).keys()), budgetOfSeeds });
  await session.begin(Budget.ofSeconds(0));
  expect(session.runs).toBe(runs);
});
