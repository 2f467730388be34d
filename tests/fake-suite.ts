// A suite whose versions are plain functions, for testing searches and workflows without a process.
import { describeEnding, outcomeOf } from "../src/core/function-output";
import { observationOf } from "../src/core/observation";
import { timeOut } from "../src/core/outputs";
import { asExample } from "../src/search/inputs";

/** What a function returns to stand for a run that takes this long. */
export const taking = (ms, value = "done") => ({ ms, value });

export const inputsOf = (...values) => values.map((value) => asExample(JSON.stringify(value)));

export function fakeSide(code, more = {}, timeoutMs = 10_000) {
  const calls = [];
  const run = (input, limitMs) => {
    calls.push({ input: JSON.parse(input), limitMs });
    const result = code(JSON.parse(input));
    const { ms = 0, value = result } = result?.ms === undefined ? {} : result;
    return {
      ms,
      outcome:
        ms > limitMs
          ? timeOut(limitMs)
          : outcomeOf({ printed: "" }, describeEnding({ kind: "returned", value })),
    };
  };
  const suite = {
    kind: "suite",
    file: { id: "fake", isSearchable: false },
    runner: { timeoutMs, on: () => ({ restart: () => undefined }) },
    cases: [],
    leftovers: [],
    show: (input) => input,
    run: async (_version, input) => run(input, timeoutMs).outcome,
    async observe(_version, inputs, { limitMs, expected }) {
      const observations = [];
      for (const [index, input] of inputs.entries()) {
        const { ms, outcome } = run(input, limitMs);
        observations.push({ ...observationOf(outcome), ms });
        if (outcome.timedOut || (expected && expected[index] !== observations[index].digest)) break;
      }
      return observations;
    },
    ...more,
  };
  return { suite, version: { tree: { root: "/" }, overlay: new Map() }, calls };
}
