// Most inputs find nothing, so they should cost almost nothing. These share one visit to the sandbox and one load.
import { crc32 } from "node:zlib";
import type { Cases } from "../../core/cases";
import type { Ending } from "../../core/function-output";
import {
  observationOf,
  flawShownBy,
  type Observation,
  type Purpose,
  type SentInput,
} from "../../core/observation";
import { timeOut, type Crash, type Outcome } from "../../core/outputs";
import { definitionIn } from "../../core/fields";
import { attempt } from "../../core/print/reflection";
import { sketch } from "../../core/print/sketch";
import type { LookOptions } from "../calls/looks";
import { nextTick, nextTurn, realTimers } from "../sandbox/realm";
import type { Visit } from "../sandbox/sandbox";
import type { Cue } from "./cue";
import { cueFor } from "./cues";
import { faultIn, lookOptionsFor, outcomeOfEnding } from "./full-run";
import { EXITED, mocking } from "./loaded-cases";
import {
  MAX_LOADING_STEPS,
  TOO_MANY_STEPS,
  type Asking,
  type Observing,
  type Runs,
  type Subject,
} from "./runs";
import { seedFor } from "./seed";

/** One load of the modules, and the visit that its inputs share. */
interface Stay {
  readonly visit: Visit;
  readonly definition: Cases<unknown>;
  readonly options: LookOptions;
  readonly printedOnLoading: string;
  readonly exitCode: typeof process.exitCode;
  /** The replies that the modules sought as they loaded, and what the first input gave for those. */
  readonly sought: ReadonlySet<string>;
  readonly key: string;
  runs: number;
}

export class LeanRuns implements Runs {
  wasShared = false;
  /** Nothing has happened that only a full run would show rightly. */
  isTrusted = true;
  private stay?: Stay;
  private vacant?: Visit;
  private mayKeepPackages = true;

  constructor(
    private readonly subject: Subject,
    private readonly opened: Cases<unknown>,
    public options: Observing,
  ) {}

  async observe(input: SentInput, { purpose, maxSteps = Infinity }: Asking): Promise<Observation> {
    const { cases, tracer, onInput } = this.subject;
    const { settings, manner } = this.options;
    onInput();
    const cue = cueFor(input, settings);
    const seed = seedFor(cue, settings, this.opened);
    if (typeof seed !== "number") return observationOf(seed);
    const perLoad = settings.staysLoaded ? Infinity : (manner?.perLoad ?? 1);
    if (this.stay && (this.stay.runs >= perLoad || cue.loadKey(this.stay.sought) !== this.stay.key))
      await this.reload("project");
    // An application with no database keeps its state in its modules.
    if (this.stay && settings.staysLoaded && !settings.databases?.length && settings.edge !== "program")
      this.renew(this.stay);
    const stay = this.stay ?? (await this.begin(input, cue, seed));
    if ("kind" in stay) {
      this.isTrusted = this.wasShared = false;
      return observationOf(stay);
    }

    this.wasShared = stay.runs++ > 0 || cases.loader.hasKeptPackages === true;
    stay.visit.startOver();
    const { printout } = stay.visit;
    cases.sandbox.reset(seed, settings.now);
    tracer.start(maxSteps, purpose);
    const result = await this.resultOf(cue, stay, purpose);
    const trace = tracer.finish();
    if (process.exitCode !== stay.exitCode) process.exitCode = stay.exitCode;
    const outcome = trace.steps > maxSteps ? TOO_MANY_STEPS : (printout.crash ?? result);
    if (typeof outcome === "string" && !printout.hasExited) return sketched(outcome, trace, purpose);

    // What a run that was cut short has left behind must not meet the next.
    const isHarmless = settings.staysLoaded && settings.databases?.length && outcome === printout.crash;
    if ((typeof outcome === "string" || outcome.kind === "crashed") && !isHarmless) await this.leave();
    if (typeof outcome === "string") return sketched(outcome, trace, purpose);
    if (outcome.kind === "crashed" && outcome.timedOut) cases.sandbox.isSpent = true;
    return Object.assign(observationOf(cases.cleanerFor(settings).cleanOutcome(outcome)), trace);
  }

  async reload(what: "project" | "all"): Promise<void> {
    this.mayKeepPackages &&= what === "project";
    const printout = this.stay?.visit.printout;
    await this.leave();
    // A rejection that nothing handled may be any input's.
    if (printout?.crash) this.isTrusted = false;
  }

  async end(): Promise<boolean> {
    await this.reload("project");
    return this.isTrusted;
  }

  /** The next input loads the project again, in the same visit. The globals that packages count on stay as they are. */
  private renew({ visit }: Stay): void {
    visit.startOver();
    [this.stay, this.vacant] = [undefined, visit];
  }

  private async leave(): Promise<void> {
    const { sandbox } = this.subject.cases;
    if (this.stay === undefined) return;
    this.stay.visit.end();
    await nextTurn();
    if (sandbox.takeDirectOutput() !== "") this.isTrusted = false;
    this.stay.visit.leave();
    this.stay = undefined;
  }

  private async begin(input: SentInput, cue: Cue, seed: number): Promise<Stay | Crash> {
    const { cases, tracer } = this.subject;
    const { sandbox } = cases;
    const { settings } = this.options;
    const mayKeepPackages =
      this.vacant !== undefined || (this.mayKeepPackages && !sandbox.wasDisturbed && !settings.environment);
    const [purpose, visit] = [{ mayKeepPackages, isForInput: true }, this.vacant ?? cases.enter(settings)];
    this.vacant = undefined;
    let failure: Crash;
    tracer.start(MAX_LOADING_STEPS);
    try {
      sandbox.reset(~seed, settings.now);
      cue.prepare(sandbox.running, visit.printout, cases.code);
      const standIns =
        settings.mocks &&
        new (mocking().StandIns)(this.opened, typeof input === "string" ? input : undefined);
      const loaded = await cases.load(visit, settings, purpose, standIns);
      if ("exports" in loaded && !visit.printout.hasExited && !visit.printout.crash) {
        const definition = definitionIn(loaded.exports);
        standIns?.turnTo(definition);
        const sought = sandbox.running.replies?.sought ?? new Set<string>();
        this.mayKeepPackages = true;
        return (this.stay = {
          visit,
          definition,
          options: lookOptionsFor(cases, definition, settings),
          printedOnLoading: visit.printout.takePrinted(),
          exitCode: process.exitCode,
          sought,
          key: cue.loadKey(sought),
          runs: 0,
        });
      }
      failure = "kind" in loaded ? loaded : EXITED;
    } catch (error) {
      failure = cases.loadFailure(error);
    }
    visit.leave();
    return failure;
  }

  /** A sketch of what the run printed and returned. Any other ending is printed as it would be in full. */
  private async resultOf(cue: Cue, stay: Stay, purpose?: Purpose): Promise<string | Outcome> {
    const { cases, tracer } = this.subject;
    const { settings, limitMs } = this.options;
    const { visit, definition, options, printedOnLoading } = stay;
    const { printout } = visit;
    let ending: Ending | Crash;
    try {
      cue.prepare(cases.sandbox.running, printout, cases.code);
      const value = cue.play(definition, () => ({
        options,
        edge: cases.edge,
        printout,
        printedOnLoading,
        catchUp: () => visit.catchUp(nextTick),
        search: tracer,
        sketches: purpose === "explore" && !settings.edge ? "only data" : "data",
      }));
      ending =
        value instanceof Promise
          ? await this.endingOf(value, visit)
          : { kind: "returned", value: await value };
    } catch (error) {
      ending = faultIn(error, cases, settings) ?? { kind: "threw", error, stack: [] };
    }
    if (ending.kind === "crashed") return ending;
    await nextTick();
    const exitCode = process.exitCode === stay.exitCode ? undefined : process.exitCode;
    const value = ending.kind === "returned" ? ending.value : undefined;
    const quick =
      value === undefined ? value : printout.silently(() => attempt(() => sketch(value, options)));
    if (typeof quick === "string") return `${printout.takePrinted()}${quick} ${exitCode ?? ""}`;
    return outcomeOfEnding(cases, visit, ending, definition, { exitCode, timeoutMs: limitMs, settings });
  }

  private endingOf(result: Promise<unknown>, { settle, printout }: Visit): Promise<Ending | Crash> {
    const { limitMs, settings } = this.options;
    let timer: NodeJS.Timeout | undefined;
    const ending = new Promise<Ending | Crash>((resolve, reject) => {
      // A script gives up on a promise by itself.
      if (settings.inputKind !== "script" || !settings.clock)
        timer = realTimers.setTimeout(() => resolve(timeOut(limitMs)), limitMs);
      void printout.exited.then(resolve);
      result.then((value) => resolve({ kind: "returned", value }), reject);
    });
    return timer ? settle(ending).finally(() => realTimers.clearTimeout(timer)) : settle(ending);
  }
}

function sketched(
  text: string,
  trace: ReturnType<Subject["tracer"]["finish"]>,
  purpose?: Purpose,
): Observation {
  if (purpose) trace.flaw = flawShownBy(text, trace.flaw);
  // UTF-8 would merge the surrogates that stand for invalid bytes.
  const digest = crc32(text.isWellFormed() ? text : Buffer.from(text, "utf16le"));
  return Object.assign(trace, { digest, status: "succeeded" as const, size: text.length });
}
