import type { Clues } from "../core/clues";
import { digestOf } from "../core/compare";
import type { JsonInput } from "../core/json-input";
import type { Observation, ObserveOptions } from "../core/observation";
import { isSlowToLoad } from "../core/plan";
import type { Runner } from "../run/runner";
import type { Version } from "../run/versions/version";
import { isSearchable, type SearchableSuite, type Suite } from "../suites/suite";
import type { GeneratedInput } from "./inputs";
import { TimeLimit } from "./policies/budget";

/** A suite, and the version of the code that it is to run. */
export interface Side<Kind extends Suite = Suite> {
  readonly suite: Kind;
  readonly version: Version;
  /** Other runners, which a long search may use too. */
  readonly helpers?: readonly Runner[];
}

/** An input, and what one version made of it. */
export interface ObservedInput extends GeneratedInput, Observation {}

/** An input that ran in full to its end, with the clues that it left. */
export interface Find extends ObservedInput {
  readonly clues: Clues;
}

export type RunOptions = Omit<ObserveOptions, "limitMs">;

const MAX_BATCH = 1000;

/** Runs inputs in full and in order, until they end or too many hang. */
export async function observeAll(
  { suite, version }: Side,
  inputs: readonly GeneratedInput[],
  options: RunOptions = {},
  time = new TimeLimit(suite.runner.timeoutMs),
): Promise<ObservedInput[]> {
  const observed: ObservedInput[] = [];
  const observe = (count: number, limitMs: number): Promise<Observation[]> => {
    const batch = inputs.slice(observed.length, observed.length + count).map(({ input }) => input);
    return suite.observe(version, batch, { ...options, limitMs });
  };
  for (let count = MAX_BATCH; observed.length < inputs.length && !time.isSpent;) {
    const answers = await observe(count, time.ms);
    // A process that is found to be spent at the end of a batch gives up all but the first. So the batches start small again.
    count = Math.min(MAX_BATCH, Math.max(1, 2 * answers.length));
    for (const first of answers) {
      const observation =
        first.status === "timed out" ? await time.secondLook(first, (ms) => observe(1, ms)) : first;
      observed.push(observedAs(inputs[observed.length] as GeneratedInput, observation));
    }
  }
  return observed;
}

export function observedAs(
  { input, origin, script, weight }: GeneratedInput,
  observation: Observation,
): ObservedInput {
  return Object.assign(observation, { input, origin, script, weight });
}

/** A search cannot wait for an application, or for an ORM, to load for each input. */
export function stayingLoaded<Own extends Side<SearchableSuite>>(side: Own): Own {
  return isSlowToLoad(side.suite.settings)
    ? { ...side, suite: side.suite.under({ staysLoaded: true }) }
    : side;
}

/** Drops whatever a side's code has left in memory. */
export function restart({ suite, version }: Side): void {
  suite.runner.on(version).restart();
}

/** A digest cannot tell how near two outputs are, so this runs an input again on both sides. */
export async function isWithinTolerance(before: Side, after: Side, input: JsonInput): Promise<boolean> {
  const [old, now] = [
    await before.suite.run(before.version, input),
    await after.suite.run(after.version, input),
  ];
  return (
    old.kind === "ran" &&
    now.kind === "ran" &&
    digestOf({ ...old, leniency: now.leniency }) === digestOf(now, old)
  );
}

export function hasTolerance({ suite }: Side): boolean {
  return isSearchable(suite) && suite.settings.tolerance !== undefined;
}
