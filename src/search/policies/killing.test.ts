import { fakeSide, inputsOf, tracing } from "../../../tests/fake-suite";
import { FULL_AND_FRESH, SURVIVED } from "../../core/observation";
import { reachOf } from "../reach";
import { observeAll } from "../side";
import { Hunt } from "./killing";

const MUTANT = { region: 7, start: 0, end: 9, code: { regions: [] } };

/** Every input but 0 reaches the mutant, and only an even one changes its value. */
async function huntWith(isKiller, onLoading = [], mutant = MUTANT) {
  const tried = [];
  const tryMutants = async (_version, inputs, trials, { manner }) =>
    trials.map(({ candidates }) => {
      const kills = (place) =>
        tried.push(`${manner.run} ${inputs[place].input}`) &&
        isKiller(Number(inputs[place].input), manner.run);
      return candidates.find(kills) ?? SURVIVED;
    });
  const side = fakeSide((n) => tracing({ reached: n > 0 ? [7] : [], infected: n % 2 ? [] : [0], steps: n }), {
    tryMutants,
  });
  const ground = { side, onLoading: new Set(onLoading), proof: FULL_AND_FRESH, leeway: 1 };
  const switched = { version: side.version, switches: new Map([[mutant, { number: 0, isScouted: true }]]) };
  const hunt = await Hunt.start(ground, switched, await observeAll(side, inputsOf(0, 1, 2, 3, 4, 6)));
  return {
    tried,
    killer: async (how?) => (await hunt.kills([mutant], reachOf(hunt.known), how)).get(mutant)?.input,
  };
}

test("a mutant meets only the inputs that change its value, and its killer is proved in full", async () => {
  const { tried, killer } = await huntWith((n) => n >= 4);
  expect(await killer()).toBe("4");
  expect(tried).toEqual(["lean 2", "lean 4", "full 4"]);
});

test("a lean run alone kills nothing", async () => {
  expect(await (await huntWith((_, run) => run === "lean")).killer()).toBeUndefined();
});

test("a mutant that is to be reported as alive has met its inputs in full", async () => {
  expect(await (await huntWith((n, run) => n === 6 && run === "full")).killer("thoroughly")).toBe("6");
});

test("a mutant in code that runs on loading meets every input", async () => {
  expect(await (await huntWith((n) => n === 0, [7])).killer()).toBe("0");
});

test("one that drops a function first meets an input which enters it", async () => {
  const dropping = { ...MUTANT, region: 1, code: { regions: [{ id: 7, start: 2, end: 8 }] } };
  const { tried, killer } = await huntWith((n) => n > 0, [1], dropping);
  expect([await killer(), tried]).toEqual(["1", ["full 1"]]);
});
