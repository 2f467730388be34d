import type { Arbitrary } from "fast-check";
import type { Cases } from "../../core/cases";
import type { Clues } from "../../core/clues";
import type { Origin } from "../../core/draw";
import { messageOf, UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import type { Observation, ObserveOptions, Trace } from "../../core/observation";
import { crash, soleOutputOf, type Leniency, type Outcome } from "../../core/outputs";
import type { Settings } from "../../core/plan";
import type { Cleaner } from "../../core/secrets/cleaner";
import { DEFAULT_SEED } from "../sandbox/conditions";
import type { Tracer } from "../sandbox/tracer";
import { asIfInPlace, type Tree } from "../versions/tree";
import { mocking, type LoadedCases, type Opened, type OpenedHere } from "./loaded-cases";

/** What the cases files in one process share. Only the command's own processes can trace. */
export interface Host {
  readonly tree: Tree;
  readonly tracer?: Tracer;
  readonly onInput?: () => void;
}

export interface Observing extends ObserveOptions {
  readonly settings: Settings;
  readonly leniency: Leniency;
}

/** A mutant may loop for ever while it loads. */
const MAX_LOADING_STEPS = 20_000_000;

/** What a runner can be asked about one cases file. Arguments and answers are plain data. */
export class CasesService {
  private generator?: Arbitrary<unknown>;
  private packagesHaveState = false;
  private changesSharedState = false;
  private runsOnKeptPackages = 0;

  /** `opened` gives the file as it is without any overlay. Most inputs can run without it. */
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
    this.host.tracer?.start(MAX_LOADING_STEPS);
    const known = settings.mocks && (await this.opened());
    const standIns =
      known?.kind === "opened"
        ? new (mocking().StandIns)(known.definition, known.plan.cases[0]?.inputs[0])
        : undefined;
    const opened = withoutDefinition(await this.cases.open(settings, standIns));
    return { ...opened, ...this.host.tracer?.finish() };
  }

  async run(
    input: JsonInput,
    settings: Settings,
    timeoutMs: number,
    mayKeepPackages = false,
    keepsModules = false,
  ): Promise<Outcome> {
    const { cases, host } = this;
    host.onInput?.();
    const seed = settings.seed === "by input" ? await this.seedFor(input) : (settings.seed ?? DEFAULT_SEED);
    if (typeof seed === "string") return crash(seed);
    const opened = settings.mocks || settings.isScripted ? await this.opened() : undefined;
    if (opened?.kind === "crashed") return opened;
    const outcome = asIfInPlace(
      host.tree,
      await cases.runInput(input, {
        settings,
        seed,
        timeoutMs,
        mayKeepPackages,
        keepsModules,
        opened: opened?.definition,
        search: host.tracer?.search,
      }),
    );
    const mayLeak = outcome.kind === "ran" && cases.loader.hasLastingState && !settings.isolation;
    return mayLeak ? { ...outcome, notes: [...(outcome.notes ?? []), "lasting state"] } : outcome;
  }

  /** It stops after an input that spends the process, times out, or is not as expected. */
  async observe(inputs: readonly JsonInput[], options: Observing): Promise<Observation[]> {
    const { sandbox } = this.cases;
    if (this.changesSharedState) return this.observeEach(inputs, options);
    sandbox.tidiesLater = true;
    const observations = await this.observeEach(inputs, options).finally(() => (sandbox.tidiesLater = false));
    this.changesSharedState = sandbox.tidyUp();
    // Then only the first input is known to have had a clean start.
    return this.changesSharedState ? observations.slice(0, 1) : observations;
  }

  /** A search cannot afford to load large packages for each input, so it keeps them while that is seen to change nothing. */
  private async observeEach(inputs: readonly JsonInput[], options: Observing): Promise<Observation[]> {
    const { sandbox, loader } = this.cases;
    const observations: Observation[] = [];
    for (const [index, input] of inputs.entries()) {
      const observe = (mayKeep: boolean): Promise<Observation> => this.observeOne(input, options, mayKeep);
      const isAsExpected = ({ digest }: Observation): boolean =>
        digest === (options.expected?.[index] ?? digest);
      const warm =
        options.isWarm && index > 0 ? await this.observeOne(input, options, true, true) : undefined;
      let observation =
        warm && (isAsExpected(warm) || warm.status === "timed out")
          ? warm
          : await observe(!this.packagesHaveState && !sandbox.wasDisturbed);
      if (
        loader.hasKeptPackages &&
        observation !== warm &&
        observation.status !== "timed out" &&
        (isPowerOfTwo(++this.runsOnKeptPackages) || !isAsExpected(observation))
      ) {
        const { digest } = observation;
        observation = await observe(false);
        this.packagesHaveState = observation.digest !== digest;
        if (this.packagesHaveState) return this.observeEach(inputs, options);
      }
      observations.push(observation);
      if (observation.status === "timed out" || sandbox.isSpent || !isAsExpected(observation)) break;
    }
    return observations;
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

  private async observeOne(
    input: JsonInput,
    options: Observing,
    mayKeepPackages: boolean,
    keepsModules = false,
  ): Promise<Observation> {
    const { observationOf } = require("../../core/observation") as typeof import("../../core/observation");
    const { limitMs, maxSteps = Infinity, expected } = options;
    const started = performance.now();
    this.host.tracer?.start(maxSteps, options.detail);
    const outcome = await this.run(input, options.settings, limitMs, mayKeepPackages, keepsModules);
    const { reached = [], steps = 0, clues } = this.host.tracer?.finish() ?? {};
    if (clues) clues.isOdd ||= showsNonsense(outcome);
    if (clues) dropSecrets(clues, this.cases.sandbox.secrets.cleanerFor(options.settings.secrets));
    const lenient = outcome.kind === "ran" ? { ...outcome, leniency: options.leniency } : outcome;
    const observation = observationOf(
      steps > maxSteps ? { ...crash("it took too many steps"), hasTooManySteps: true } : lenient,
    );
    const needsReach = expected === undefined && observation.status !== "timed out";
    return {
      ...observation,
      reached: needsReach ? reached : [],
      steps,
      clues,
      ms: performance.now() - started,
    };
  }

  /** A string says what is wrong. */
  private async seedFor(input: JsonInput): Promise<number | string> {
    try {
      const { seed } = await this.definition();
      const chosen = typeof seed === "function" ? seed(JSON.parse(input)) : seed;
      return Number.isInteger(chosen)
        ? Number(chosen)
        : `seed gave ${chosen} for ${input}, and must give a whole number`;
    } catch (error) {
      return `seed failed for ${input}: ${messageOf(error)}`;
    }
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

function showsNonsense(outcome: Outcome): boolean {
  const output = outcome.kind === "ran" ? soleOutputOf(outcome) : undefined;
  return (
    output?.kind === "text" && /^(?!> ).*(?:NaN|undefined|\[object Object]|\[Spy \S*\(\))/m.test(output.text)
  );
}

/** What the code compares an input with becomes the search's next input. */
function dropSecrets({ operands }: Clues, cleaner: Cleaner): void {
  const isClean = (value: unknown): boolean => typeof value !== "string" || cleaner.clean(value) === value;
  if (!cleaner.isIdle) operands.splice(0, Infinity, ...operands.filter((pair) => pair.every(isClean)));
}

function isPowerOfTwo(count: number): boolean {
  return (count & (count - 1)) === 0;
}
