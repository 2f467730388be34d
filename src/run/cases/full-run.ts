// Runs one input as `check` does, and gives its whole outcome.
import type { Cases } from "../../core/cases";
import { UserError } from "../../core/errors";
import { describeEnding, outcomeOf, unprintable, type Ending } from "../../core/function-output";
import type { JsonInput } from "../../core/json-input";
import { lazy } from "../../core/lazy";
import { timeOut, type Crash, type Outcome } from "../../core/outputs";
import { definitionIn } from "../../core/fields";
import { scriptFieldsOf, type Settings } from "../../core/plan";
import { rulesOf } from "../../core/releases";
import type { Scrubber } from "../../core/scrub";
import type { LookOptions } from "../calls/looks";
import type { Search } from "../calls/script-watcher";
import { isLoadFailure } from "../loader/load-error";
import type { Loaded } from "../loader/loader";
import { writesFinished } from "../sandbox/descriptors";
import { nextTick, nextTurn, realTime } from "../sandbox/realm";
import type { Visit } from "../sandbox/sandbox";
import { TIMED_OUT, withinTime } from "../sandbox/time-limit";
import { scrubHome } from "../scrub-paths";
import type { Cue } from "./cue";
import { EXITED, mocking, type LoadedCases } from "./loaded-cases";

const earlierRules = lazy(
  () => require("../../core/print/earlier-rules") as typeof import("../../core/print/earlier-rules"),
);

export interface RunOptions {
  readonly settings: Settings;
  readonly seed: number;
  readonly timeoutMs: number;
  /** What it takes over from the run before it: nothing, costly packages, or all that was loaded. */
  readonly keeps?: "packages" | Loaded;
  /** The file as it was opened, if it has mocks or scripts. */
  readonly opened?: Cases<unknown>;
  readonly search?: Search;
}

export class FullRun {
  /** Its modules, once they have loaded. */
  loaded?: Loaded;

  constructor(
    private readonly cases: LoadedCases,
    private readonly input: JsonInput,
    private readonly cue: Cue,
    private readonly options: RunOptions,
  ) {}

  async outcome(): Promise<Outcome> {
    const startedMs = realTime();
    const outcome = await this.visit();
    return this.cases.cleanerFor(this.options.settings, startedMs).cleanOutcome(outcome);
  }

  private async visit(): Promise<Outcome> {
    const { cases } = this;
    let visit: Visit | undefined;
    try {
      const { printout } = (visit = cases.enter(this.options.settings));
      const outcome = await this.runIn(visit).catch((error: unknown) =>
        printout.hasExited ? this.outcomeOfExit(printout.takePrinted()) : cases.loadFailure(error),
      );
      visit.end();
      // Node reports an unhandled rejection only at the end of the event loop's turn.
      await nextTurn();
      if (printout.crash || outcome.kind === "crashed") return printout.crash ?? outcome;
      const notes = [...(outcome.notes ?? []), ...printout.notes];
      return {
        ...outcome,
        notes,
        missingName: printout.missingName,
        metNewRules: outcome.isJson || cases.sandbox.metNewRules,
      };
    } catch (error) {
      return visit?.printout.crash ?? cases.loadFailure(error);
    } finally {
      visit?.leave();
    }
  }

  /** The code exited as it loaded, so all that it did is in what it printed. */
  private outcomeOfExit(printedOnLoading: string): Outcome {
    const { settings, opened, search } = this.options;
    if (this.cue.textOnExit === undefined) return EXITED;
    return outcomeOf(
      { printed: this.cue.textOnExit(search) + printedOnLoading },
      describeEnding({ kind: "returned", value: "" }),
      scrubbersOf(opened, settings),
    );
  }

  private async runIn(visit: Visit): Promise<Outcome> {
    const { printout, within, settle, catchUp } = visit;
    const { cases, cue } = this;
    const { settings, seed, timeoutMs, keeps, opened, search } = this.options;
    // Loading draws from a stream of its own, so that a new import cannot shift a run's numbers.
    cases.sandbox.reset(~seed, settings.now);
    cue.prepare(cases.sandbox.running, printout, cases.code);
    const standIns = settings.mocks && new (mocking().StandIns)(opened, this.input);
    const loading =
      typeof keeps === "object"
        ? keeps
        : cases.load(visit, settings, { mayKeepPackages: keeps === "packages", isForInput: true }, standIns);
    const loaded = loading instanceof Promise ? await loading : loading;
    if (printout.hasExited) return this.outcomeOfExit(printout.takePrinted());
    if ("kind" in loaded) return loaded;
    const definition = definitionIn(loaded.exports);
    standIns?.turnTo(definition);
    this.loaded = loaded;
    const printedOnLoading = printout.takePrinted();
    const play = (): unknown =>
      cue.play(definition, () => ({
        options: lookOptionsFor(cases, definition, settings),
        edge: cases.edge,
        printout,
        catchUp,
        printedOnLoading,
        search,
      }));
    printout.hasWrittenDirectly = false;
    const exitCodeOnLoading = process.exitCode;
    cases.sandbox.reseed(seed);

    const ending = await within(() =>
      withinTime(timeoutMs, () => settle(Promise.race([printout.exited, this.endingOf(play)]))),
    );
    if (ending === TIMED_OUT) return timeOut(timeoutMs);
    if (ending.kind === "crashed") return ending;
    // Promises that `run` started and did not await get to finish what they can without waiting.
    await nextTick();
    const exitCode = process.exitCode === exitCodeOnLoading ? undefined : process.exitCode;
    if (!rulesOf(settings).printsAll)
      return earlierRules().earlierOutcomeOf(printout.takePrinted(), ending, definition.scrub);
    return outcomeOfEnding(cases, visit, ending, definition, { exitCode, timeoutMs, settings });
  }

  private async endingOf(play: () => unknown): Promise<Ending | Crash> {
    try {
      return { kind: "returned", value: await play() };
    } catch (error) {
      return (
        faultIn(error, this.cases, this.options.settings) ?? {
          kind: "threw",
          error,
          stack: this.cases.framesOf(error),
        }
      );
    }
  }
}

/** What a script's transcript needs to know of its cases file. */
export function lookOptionsFor(
  cases: LoadedCases,
  definition: Cases<unknown>,
  settings: Settings,
): LookOptions {
  return {
    code: cases.code(),
    rules: rulesOf(settings),
    fields: scriptFieldsOf(definition),
    keepsKeyOrder: definition.keyOrder === "kept",
    printers: definition.printers,
    renamedClasses: settings.renamedClasses,
    asking: settings.asking,
  };
}

/** The crash that an error stands for, unless it is the code's own way to end. */
export function faultIn(error: unknown, cases: LoadedCases, settings: Settings): Crash | undefined {
  const isScriptsFault =
    error instanceof UserError && settings.inputKind === "script" && rulesOf(settings).needsSoundScripts;
  return isScriptsFault || isLoadFailure(error) ? cases.loadFailure(error) : undefined;
}

/** Prints what a run returned or threw, after all that it has printed itself. */
export async function outcomeOfEnding(
  cases: LoadedCases,
  { printout, within, settle, end }: Visit,
  ending: Ending,
  definition: Cases<unknown>,
  { exitCode, timeoutMs, settings }: { exitCode?: number | string; timeoutMs: number; settings: Settings },
): Promise<Outcome> {
  try {
    const { keyOrder, printers, extension } = definition;
    // A transcript has been printed already.
    const manner =
      settings.inputKind === "script"
        ? {}
        : { keyOrder, printers, extension: rulesOf(settings).writesJson ? extension : undefined };
    const described = printout.silently(() => within(() => describeEnding(ending, manner)));
    const { describer } = described;
    const failure =
      describer.mustWait &&
      (await within(() => withinTime(timeoutMs, () => settle(describer.readContents()))));
    if (failure) return failure === TIMED_OUT ? timeOut(timeoutMs) : failure;
    end();
    await writesFinished();
    const printed = printout.takePrinted();
    const outcome = outcomeOf(
      { printed, exitCode, hasWrittenDirectly: printout.hasWrittenDirectly },
      described,
      scrubbersOf(definition, settings),
    );
    return outcome.kind === "ran" && ending.kind === "threw"
      ? { ...outcome, engineWording: cases.engineWordingOf(ending.error) }
      : outcome;
  } catch (error) {
    return unprintable(error);
  }
}

function scrubbersOf(definition: Cases<unknown> | undefined, settings: Settings): Scrubber[] {
  return [...(definition?.scrub ?? []), ...(rulesOf(settings).hidesMachine ? [scrubHome] : [])];
}
