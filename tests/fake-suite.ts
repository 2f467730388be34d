// A suite whose versions are plain functions, for testing searches and workflows without a process.
import { describeEnding, outcomeOf } from "../src/core/function-output";
import { observationOf } from "../src/core/observation";
import { timeOut } from "../src/core/outputs";
import { asExample } from "../src/search/inputs";

/** What a function returns to stand for a run that takes this long. */
export const taking = (ms, value = "done") => ({ ms, value });

/** What it returns to stand for a run that leaves these traces. */
export const tracing = (trace, value = "done") => ({ ms: 0, value, trace });

export const inputsOf = (...values) => values.map((value) => asExample(JSON.stringify(value)));

/** `code` is given each input, and the manner in which it is run. */
export function fakeSide(code, more = {}, timeoutMs = 10_000) {
  const calls = [];
  const run = (input, limitMs, manner = { run: "full", perLoad: 1 }) => {
    calls.push({ input: JSON.parse(input), limitMs, ...manner });
    const result = code(JSON.parse(input), manner);
    const { ms = 0, value = result, trace = {} } = result?.ms === undefined ? {} : result;
    const outcome =
      ms > limitMs
        ? timeOut(limitMs)
        : outcomeOf({ printed: "" }, describeEnding({ kind: "returned", value }));
    return { ms, outcome, trace };
  };
  const suite = {
    kind: "suite",
    file: { id: "fake", isSearchable: false },
    runner: { timeoutMs, on: () => ({ restart: () => undefined }) },
    cases: [],
    leftovers: [],
    show: (input) => input,
    run: async (_version, input) => run(input, timeoutMs).outcome,
    async observe(_version, inputs, { limitMs, manner }) {
      const observations = [];
      for (const input of inputs) {
        const { ms, outcome, trace } = run(input, limitMs, manner);
        observations.push({ ...observationOf(outcome), ...(manner?.run === "lean" ? {} : { ms }), ...trace });
        if (outcome.timedOut) return manner?.run === "lean" ? [] : observations;
      }
      return observations;
    },
    ...more,
  };
  return { suite, version: { tree: { root: "/" }, substitutes: new Map() }, calls };
}
