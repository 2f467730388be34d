import { fakeSide, inputsOf, taking, tracing } from "../../../tests/fake-suite";
import { Sides } from "../sides";
import { Freshness, mannerOfProof } from "./freshness";

const mannersOf = ({ calls }) => calls.map(({ run, perLoad }) => `${run} ${perLoad}`);
const stateful = () => fakeSide((_, { run }) => tracing({ hasMetState: run === "lean" }));

test("inputs that meet state are run again on fresher modules, until they are run in full", async () => {
  const side = stateful();
  await Sides.of(side).glance(inputsOf(1));
  expect(mannersOf(side)).toEqual(["lean 400", "lean 50", "lean 6", "full 1"]);
});

test("modules that are costly to load stay shared, in smaller groups", async () => {
  const side = stateful();
  await Sides.of(side, Freshness.forSearch(1000, 1)).glance(inputsOf(1));
  expect(mannersOf(side)).toEqual(["lean 400", "lean 50"]);
});

test("a comparison of two sides never gives up sharing", async () => {
  const side = stateful();
  await Sides.of(side, Freshness.forSearch(0, 2)).glance(inputsOf(1));
  expect(mannersOf(side)).toEqual(["lean 400", "lean 50", "lean 6"]);
});

test("a batch that cannot be run lean is run in full, and after three of those no more are tried", async () => {
  const side = fakeSide((_, { run }) => taking(run === "lean" ? Infinity : 0));
  const sides = Sides.of(side);
  for (let count = 0; count < 4; count++) expect(await sides.glance(inputsOf(1))).toHaveLength(1);
  expect(side.calls.map(({ run }) => run).join(" ")).toBe("lean full lean full lean full full");
});

test("what one batch learns counts only once it is joined", () => {
  const freshness = new Freshness();
  const fork = freshness.fork();
  fork.noteState();
  expect(freshness.manner.perLoad).toBe(400);
  freshness.join(fork);
  expect(freshness.manner.perLoad).toBe(50);
});

test.each([
  [99_000, true, 1],
  [101_000, false, 1],
  [101_000, true, 400],
])("a kill in %i bytes (stateless: %s) is proved with %i to a load", async (bytes, isStateless, perLoad) => {
  const manner = await mannerOfProof([{ source: " ".repeat(bytes) }], async () => isStateless);
  expect(manner).toEqual({ run: "full", perLoad });
});
