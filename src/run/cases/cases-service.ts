import type { Arbitrary } from "fast-check";
import type { Cases } from "../../core/cases";
import type { Origin } from "../../core/draw";
import { messageOf, UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import { lazy } from "../../core/lazy";
import type { Killer, MutantTrial, Observation, SentInput, Trace, TrialInput } from "../../core/observation";
import type { Outcome } from "../../core/outputs";
import type { Settings } from "../../core/plan";
import type { Loaded } from "../loader/loader";
import type { Sources } from "../loader/sources";
import { optimiseLater } from "../process/v8-flags";
import type { Tracer } from "../sandbox/tracer";
import { asIfInPlace, type Tree } from "../versions/tree";
import { cueFor } from "./cues";
import { FullRun, type RunOptions } from "./full-run";
import { mocking, type LoadedCases, type Opened, type OpenedHere } from "./loaded-cases";
import type { Observer } from "./observer";
import { MAX_LOADING_STEPS, type Observing } from "./runs";
import { seedFor } from "./seed";

/** What the cases files in one process share. Only the command's own processes can serve a search. */
export interface Host {
  readonly tree: Tree;
  readonly search?: { readonly tracer: Tracer; readonly sources: Sources; readonly onInput: () => void };
}

/** What a runner can be asked about one cases file. Arguments and answers are plain data. */
export class CasesService {
  private generator?: Arbitrary<unknown>;
  private readonly observer = lazy((): Observer => {
    optimiseLater();
    const { Observer } = require("./observer") as typeof import("./observer");
    const { sources, ...search } = this.host.search as NonNullable<Host["search"]>;
    return new Observer(
      { ...search, cases: this.cases, definition: () => this.definition() },
      (input, options) => this.runInFull(input, options),
      (file, source) => sources.substituteForNow(file, source),
    );
  });

  /** `opened` gives the file as it is without any substitutes. Most inputs can run without it. */
  constructor(
    private readonly cases: LoadedCases,
    private readonly opened: () => OpenedHere | Promise<OpenedHere>,
    private readonly host: Host,
  ) {}

  async plan(): Promise<Opened> {
    return withoutDefinition(await this.opened());
  }

  /** What the file would ask for if it were opened on the current version. */
  async replan(settings: Settings): Promise<Opened & Partial<Trace>> {
    const tracer = this.host.search?.tracer;
    tracer?.start(MAX_LOADING_STEPS);
    const known = settings.mocks && (await this.opened());
    const standIns =
      known?.kind === "opened"
        ? new (mocking().StandIns)(known.definition, known.plan.cases[0]?.inputs[0])
        : undefined;
    const opened = withoutDefinition(await this.cases.open(settings, standIns));
    return { ...opened, ...tracer?.finish() };
  }

  async run(input: JsonInput, settings: Settings, timeoutMs: number): Promise<Outcome> {
    return (await this.runInFull(input, { settings, timeoutMs })).outcome;
  }

  observe(inputs: readonly SentInput[], options: Observing): Promise<Observation[]> {
    return this.observer().observe(inputs, options);
  }

  tryMutants(
    inputs: readonly TrialInput[],
    trials: readonly MutantTrial[],
    options: Observing,
  ): Promise<Killer[]> {
    return this.observer().tryMutants(inputs, trials, options);
  }

  unload(): Promise<void> {
    return this.observer().unload();
  }

  async draw(origin: Origin, count: number): Promise<JsonInput[]> {
    const { draw, fastCheck } = require("../../core/draw") as typeof import("../../core/draw");
    try {
      this.generator ??= (await this.definition()).inputs?.(fastCheck());
      if (typeof this.generator?.generate !== "function") throw new UserError("it must return an arbitrary");
      return draw(this.generator, origin, count);
    } catch (error) {
      throw new UserError(`its inputs generator failed: ${messageOf(error)}`);
    }
  }

  private async runInFull(
    input: JsonInput,
    options: Pick<RunOptions, "settings" | "timeoutMs" | "keeps">,
  ): Promise<{ outcome: Outcome; loaded?: Loaded }> {
    const { cases, host } = this;
    const { settings } = options;
    host.search?.onInput();
    const cue = cueFor(input, settings);
    const opened =
      settings.mocks || cue.textOnExit || settings.seed === "by input" ? await this.opened() : undefined;
    if (opened?.kind === "crashed") return { outcome: opened };
    const seed = seedFor(cue, settings, opened?.definition);
    if (typeof seed !== "number") return { outcome: seed };
    const search = host.search?.tracer;
    const run = new FullRun(cases, input, cue, { ...options, seed, opened: opened?.definition, search });
    const outcome = asIfInPlace(host.tree, await run.outcome());
    const mayLeak = outcome.kind === "ran" && cases.loader.hasLastingState && !settings.isolation;
    return {
      outcome: mayLeak ? { ...outcome, notes: [...(outcome.notes ?? []), "lasting state"] } : outcome,
      loaded: run.loaded,
    };
  }

  private async definition(): Promise<Cases<unknown>> {
    const opened = await this.opened();
    if (opened.kind === "crashed") throw new UserError(opened.reason);
    return opened.definition;
  }
}

export function withoutDefinition(opened: OpenedHere): Opened {
  return opened.kind === "opened" ? { kind: "opened", plan: opened.plan } : opened;
}
