import { Causes } from "./causes";

const [rare, common] = [1, 2].map((line) => ({ spot: {}, place: { file: "a.js", line } }));
const targets = { runBy: ({ runs }) => runs, note: ({ runs }) => runs };
const trialOf = (input, ...runs) => ({ input, runs });
const causesOf = async (causes, differing, oddnessOf = () => 0) =>
  (await causes.byTarget(differing, async (start) => start, oddnessOf)).map(({ target, smallest }) => [
    target,
    smallest.input,
  ]);

test("a difference is put down to the change that harmless inputs did not run", async () => {
  const causes = new Causes(targets, {});
  for (const input of ["1", "2", "3"]) causes.noteSame(trialOf(input, common));
  expect(await causesOf(causes, [trialOf("44", common, rare), trialOf("5", common, rare)])).toEqual([
    [rare, "5"],
  ]);
});

test("each cause gets an entry of its own, from its least odd input", async () => {
  const differing = [trialOf("1", rare), trialOf("22", rare), trialOf("3", common)];
  expect(await causesOf(new Causes(targets, {}), differing, ({ input }) => Number(input === "1"))).toEqual([
    [rare, "22"],
    [common, "3"],
  ]);
});
