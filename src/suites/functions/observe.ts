import type { JsonInput } from "../../core/json-input";
import { observationOf, type Observation, type ObserveOptions } from "../../core/observation";
import type { Leniency } from "../../core/outputs";
import type { CasesSource, Runner } from "../../run/runner";
import type { Version } from "../../run/versions/version";

interface Target {
  readonly runner: Runner;
  readonly version: Version;
  readonly source: CasesSource;
  readonly leniency: Leniency;
}

/** A time limit inside the process costs a thread for each input, so a runner gets one only after a loss. */
const haveLostAProcess = new WeakSet<Runner>();

/** Observes the inputs in order: at least the first, and none after one that hangs or kills the process. */
export async function observe(
  target: Target,
  inputs: readonly JsonInput[],
  options: ObserveOptions,
): Promise<Observation[]> {
  const { runner, version, source, leniency } = target;
  const mayLoop = inputs.length === 1 && options.maxSteps === undefined;
  const limitMs = haveLostAProcess.has(runner) || mayLoop ? options.limitMs : Infinity;
  const running = runner.on(version);
  const answer = await running.ask(
    source,
    "observe",
    [inputs, { ...options, limitMs, leniency, settings: source.settings ?? {} }],
    options.limitMs,
  );
  if (Array.isArray(answer)) {
    // Code that was cut off may have left a library half loaded.
    if (answer.at(-1)?.status === "timed out") running.restart();
    return answer;
  }
  haveLostAProcess.add(runner);
  if (inputs.length === 1) return [observationOf(answer)];

  // Only by running them singly can the input at fault be found.
  const observations: Observation[] = [];
  for (const [index, input] of inputs.entries()) {
    observations.push(
      ...(await observe(target, [input], { ...options, expected: options.expected?.slice(index) })),
    );
    if (observations.at(-1)?.crash?.reason === answer.reason) break;
  }
  return observations;
}
