// Answers a search's two questions: what do these inputs do, and which of them tell these mutants from the code?
import type { Cases } from "../../core/cases";
import type { JsonInput } from "../../core/json-input";
import {
  SURVIVED,
  type Killer,
  type MutantTrial,
  type Observation,
  type SentInput,
  type TrialInput,
} from "../../core/observation";
import { SCRIPTED } from "../../core/plan";
import { scriptToInput } from "../../core/script/spell";
import { NO_MUTANT } from "../sandbox/switch-probes";
import { dropPrivateValues, FullRuns, Habits } from "./full-runs";
import { LeanRuns } from "./lean-runs";
import type { Observing, Runs, Subject } from "./runs";

/** With fewer inputs than this, looking for state would cost as much as running them. */
const WORTH_A_LOOK = 16;
/** A promise that never settles is waited for less in a lean run, since a full one has the last word. */
const LEAN_SHARE_OF_TIME = 0.1;

export class Observer {
  private readonly habits = new Habits();
  /** The runs of an application that stays loaded. */
  private standing?: LeanRuns;

  constructor(
    private readonly subject: Subject,
    private readonly run: ConstructorParameters<typeof FullRuns>[1],
    private readonly substitute: (file: string, source: string) => () => void,
  ) {}

  /** In full, it stops after an input that spends the process. Lean, it gives all or none. */
  async observe(inputs: readonly SentInput[], options: Observing): Promise<Observation[]> {
    if (options.settings.staysLoaded) return this.observeStanding(inputs, options);
    if (options.manner?.run === "lean") return this.observeLean(inputs, options);
    const { sandbox } = this.subject.cases;
    const runs = new FullRuns(this.subject, this.run, this.habits, options);
    const observations: Observation[] = [];
    for (const input of inputs) {
      observations.push(await runs.observe(input as JsonInput, options));
      if (sandbox.isSpent) break;
    }
    if (runs.end()) return observations;
    // Only the first is known to have had a clean start.
    return sandbox.isSpent ? observations.slice(0, 1) : this.observe(inputs, options);
  }

  /** It stops early if the process is spent. */
  async tryMutants(
    inputs: readonly TrialInput[],
    trials: readonly MutantTrial[],
    options: Observing,
  ): Promise<Killer[]> {
    const { sandbox } = this.subject.cases;
    const standing = options.settings.staysLoaded ? await this.standingRuns(options) : undefined;
    const lean =
      standing ?? (await this.leanRuns({ ...options, limitMs: options.limitMs * LEAN_SHARE_OF_TIME }));
    const manner = options.manner?.run === "lean" ? undefined : options.manner;
    const runs = lean ?? new FullRuns(this.subject, this.run, this.habits, { ...options, manner });
    const known = inputs.map((each) =>
      lean || typeof each.input === "string" ? each : { ...each, input: scriptToInput(each.input) },
    );
    const killers: Killer[] = [];
    let neighbours = SURVIVED;
    for (const trial of trials) {
      const order = trial.candidates.toSorted((a, b) => Number(b === neighbours) - Number(a === neighbours));
      const killer = await this.killerOf({ ...trial, candidates: order }, runs, known);
      if (killer === undefined) break;
      killers.push(killer);
      if (killer !== SURVIVED) neighbours = killer;
    }
    if (standing || (await runs.end()) || lean) return killers;
    return sandbox.isSpent ? [] : this.tryMutants(inputs, trials, options);
  }

  /** Call this before anything else runs in the process, or the code changes. */
  async unload(): Promise<void> {
    await this.standing?.end();
    this.standing = undefined;
  }

  private async standingRuns(options: Observing): Promise<LeanRuns> {
    this.standing ??= new LeanRuns(this.subject, await this.subject.definition(), options);
    return Object.assign(this.standing, { options });
  }

  private async observeStanding(inputs: readonly SentInput[], options: Observing): Promise<Observation[]> {
    const [runs, observations] = [await this.standingRuns(options), [] as Observation[]];
    for (const input of inputs) {
      const observation = await runs.observe(input, options);
      if (observation.clues) dropPrivateValues(observation.clues, this.subject.cases, options.settings);
      observations.push(observation);
    }
    return observations;
  }

  private async observeLean(inputs: readonly SentInput[], options: Observing): Promise<Observation[]> {
    const runs = await this.leanRuns(options);
    if (runs === undefined) return [];
    const observations: Observation[] = [];
    for (const input of inputs) {
      const observation = await runs.observe(input, options);
      if (observation.status === "timed out" || !runs.isTrusted) break;
      observations.push(observation);
    }
    const last = observations.at(-1);
    if (last && observations.length === inputs.length && inputs.length >= WORTH_A_LOOK) {
      await runs.reload("project");
      const { digest, steps } = await runs.observe(inputs.at(-1) as SentInput, options);
      if (digest !== last.digest || steps !== last.steps) Object.assign(last, { hasMetState: true });
    }
    return (await runs.end()) && observations.length === inputs.length ? observations : [];
  }

  /** It gives none where a lean run could not stand for a full one. */
  private async leanRuns(options: Observing): Promise<LeanRuns | undefined> {
    const { manner, settings } = options;
    if (manner?.run !== "lean" || settings.environment || settings.isolation) return undefined;
    const opened = await this.subject.definition();
    return hasOwnScrubbers(opened) || opened.printers?.length
      ? undefined
      : new LeanRuns(this.subject, opened, options);
  }

  /** Undefined if the process was spent before that was known. */
  private async killerOf(
    { change, isOnLoading, candidates }: MutantTrial,
    runs: Runs,
    inputs: TrialInput[],
  ): Promise<Killer | undefined> {
    const { tracer, cases } = this.subject;
    const hasOwnLoad = isOnLoading || typeof change !== "number";
    const differs = async (place: number, isOn = true): Promise<boolean> => {
      tracer.switches.on = isOn && typeof change === "number" ? change : NO_MUTANT;
      const { input, maxSteps, expected } = inputs[place] as TrialInput;
      return (await runs.observe(input, { maxSteps })).digest !== expected;
    };
    // On shared modules, a difference may be the work of an earlier mutant. Then the original differs too.
    const isKiller = async (place: number): Promise<boolean> => {
      if (!(await differs(place))) return false;
      if (!runs.wasShared || cases.sandbox.isSpent || (!hasOwnLoad && !(await differs(place, false))))
        return true;
      await runs.reload("all");
      return differs(place);
    };

    const learnExpected = async (place: number): Promise<void> => {
      const each = inputs[place] as TrialInput;
      tracer.switches.on = NO_MUTANT;
      if (each.expected === undefined && !cases.sandbox.isSpent)
        inputs[place] = { ...each, expected: (await runs.observe(each.input, each)).digest };
    };

    for (const place of hasOwnLoad ? candidates : []) await learnExpected(place);
    if (hasOwnLoad) await runs.reload("project");
    const restore = typeof change === "number" ? undefined : this.substitute(change.file, change.source);
    try {
      for (const place of candidates) {
        await learnExpected(place);
        if (cases.sandbox.isSpent) return undefined;
        if (await isKiller(place)) return place;
      }
      return SURVIVED;
    } finally {
      tracer.switches.on = NO_MUTANT;
      restore?.();
      if (hasOwnLoad) await runs.reload("project");
    }
  }
}

/** `calls` brings two scrubbers, for stacks and paths, which are the same in one lean run as in the next. */
function hasOwnScrubbers(definition: Cases<unknown>): boolean {
  return (definition.scrub?.length ?? 0) > (SCRIPTED in definition ? 2 : 0);
}
