// Runs many inputs in one request. If their process is lost, runs them singly to find the one at fault.
import {
  FULL_AND_FRESH,
  observationOf,
  SURVIVED,
  type Killer,
  type MutantTrial,
  type Observation,
  type ObserveOptions,
  type SentInput,
  type TrialInput,
} from "../../core/observation";
import type { Leniency } from "../../core/outputs";
import { scriptToInput } from "../../core/script/spell";
import { isSlowToLoad } from "../../core/plan";
import type { Observing } from "../../run/cases/runs";
import type { CasesSource, Runner } from "../../run/runner";
import { withSubstitutes, type Version } from "../../run/versions/version";

interface Target {
  readonly runner: Runner;
  readonly version: Version;
  readonly source: CasesSource;
  readonly leniency: Leniency;
}

/** A time limit inside the process costs a thread for each input, so a runner gets one only after a loss. */
const haveLostAProcess = new WeakSet<Runner>();

/** In full, it observes at least the first input, and none after one that hangs or kills the process. */
export async function observe(
  target: Target,
  inputs: readonly SentInput[],
  options: ObserveOptions,
): Promise<Observation[]> {
  const { runner, version, source } = target;
  const mayLoop = inputs.length === 1 && options.maxSteps === undefined;
  const answer = await runner
    .on(version)
    .ask(source, "observe", [inputs, observingFor(target, options, mayLoop)], limitFor(target, options));
  if (Array.isArray(answer)) return answer;
  haveLostAProcess.add(runner);
  if (options.manner?.run === "lean") return [];
  if (inputs.length === 1) return [observationOf(answer)];

  const observations: Observation[] = [];
  for (const input of inputs) {
    observations.push(...(await observe(target, [input], options)));
    if (observations.at(-1)?.crash?.reason === answer.reason) break;
  }
  return observations;
}

export async function tryMutants(
  target: Target,
  inputs: readonly TrialInput[],
  trials: readonly MutantTrial[],
  options: ObserveOptions,
): Promise<Killer[]> {
  const { runner, version, source } = target;
  const killers: Killer[] = [];
  for (let count = trials.length; killers.length < trials.length;) {
    const some = trials.slice(killers.length, killers.length + count);
    const answer = await runner
      .on(version)
      .ask(source, "tryMutants", [inputs, some, observingFor(target, options)], limitFor(target, options));
    if (!Array.isArray(answer)) haveLostAProcess.add(runner);
    if (Array.isArray(answer) && answer.length > 0) killers.push(...answer);
    else if (some.length > 1) count = 1;
    else {
      killers.push(await trySingly(target, inputs, some[0] as MutantTrial, options));
      count = trials.length;
    }
  }
  return killers;
}

async function trySingly(
  target: Target,
  inputs: readonly TrialInput[],
  { change, candidates }: MutantTrial,
  options: ObserveOptions,
): Promise<Killer> {
  const mutated =
    typeof change === "number"
      ? { ...target.version, mutant: change }
      : withSubstitutes(target.version, [[change.file, change.source]]);
  for (const place of candidates) {
    const { input, maxSteps, expected } = inputs[place] as TrialInput;
    const digestOn = async (version: Version): Promise<unknown> => {
      const text = typeof input === "string" ? input : scriptToInput(input);
      return (
        await observe({ ...target, version }, [text], { ...options, maxSteps, manner: FULL_AND_FRESH })
      )[0]?.digest;
    };
    if ((await digestOn(mutated)) !== (expected ?? (await digestOn(target.version)))) return place;
  }
  return SURVIVED;
}

/** An application takes longer to load than a short limit allows. */
function limitFor({ runner, source: { settings } }: Target, { limitMs }: ObserveOptions): number {
  return isSlowToLoad(settings) ? Math.max(limitMs, runner.timeoutMs) : limitMs;
}

function observingFor(target: Target, options: ObserveOptions, mayLoop = false): Observing {
  const { runner, source, leniency } = target;
  const isTimed = haveLostAProcess.has(runner) || mayLoop;
  return {
    ...options,
    limitMs: limitFor(target, options),
    isTimed,
    leniency,
    settings: source.settings ?? {},
  };
}
