import type { Kata } from "../common/kata";
import { drawTrace } from "./draw";
import { printTraceJson, traceLines } from "./print";
import type { SaucerRules } from "./rules";
import { simulateSaucer } from "./simulate";

export const kata: Kata<SaucerRules> = {
  summary: "Trace the flying saucer of an Asteroids game",
  ruleSets: ["story", "published"],
  flags: [
    { name: "seed", placeholder: "N", help: "seed of the random generator (default: 1)" },
    { name: "seconds", placeholder: "S", help: "how long to run (default: 30)" },
    { name: "step", placeholder: "S", help: "seconds in one step (default: 1/60)" },
    {
      name: "steps",
      placeholder: "S,S,...",
      isList: true,
      help: "the seconds in each step, in place of --seconds and --step",
    },
  ],
  readsFile: false,
  run({ rules, format, numbers: { seed, seconds, step }, lists }) {
    const trace = simulateSaucer({ rules, seed, seconds, step, steps: lists?.steps });
    if (format === "svg") return drawTrace(trace);
    return format === "json" ? printTraceJson(trace) : traceLines(trace);
  },
};
