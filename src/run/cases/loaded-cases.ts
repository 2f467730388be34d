import { stripVTControlCharacters } from "node:util";
import type { Cases } from "../../core/cases";
import { messageOf, UserError } from "../../core/errors";
import {
  describeEnding,
  describeThrown,
  outcomeOf,
  unprintable,
  type Ending,
} from "../../core/function-output";
import type { JsonInput } from "../../core/json-input";
import { lazy } from "../../core/lazy";
import { crash, timeOut, type Crash, type Outcome } from "../../core/outputs";
import { definitionIn, planOf, type Plan, type Settings } from "../../core/plan";
import { attempt, isError } from "../../core/print/reflection";
import { rulesOf } from "../../core/releases";
import type { Scrubber } from "../../core/scrub";
import type { Cleaner } from "../../core/secrets/cleaner";
import type { Stage } from "../calls/transcript";
import { describeLoadFailure, isLoadFailure } from "../loader/load-error";
import type { Loaded, Loader, LoadOptions } from "../loader/loader";
import { userFrames } from "../loader/stack";
import { DEFAULT_SEED } from "../sandbox/conditions";
import { writesFinished } from "../sandbox/descriptors";
import { nextTurn, realTime } from "../sandbox/realm";
import type { Sandbox, Visit } from "../sandbox/sandbox";
import { scrubHome } from "../scrub-paths";
import type { StandIns } from "./stand-ins";
import { TIMED_OUT, withinTime } from "../sandbox/time-limit";

const earlierRules = lazy(
  () => require("../../core/print/earlier-rules") as typeof import("../../core/print/earlier-rules"),
);

export const mocking = lazy(() => require("./stand-ins") as typeof import("./stand-ins"));

const performer = lazy(() => require("../calls/perform") as typeof import("../calls/perform"));

export type Opened = { readonly kind: "opened"; readonly plan: Plan } | Crash;

/** A file as it was opened. Its definition holds the functions that its plan cannot. */
export type OpenedHere =
  { readonly kind: "opened"; readonly plan: Plan; readonly definition: Cases<unknown> } | Crash;

export interface RunOptions {
  readonly settings: Settings;
  readonly seed: number;
  readonly timeoutMs: number;
  readonly mayKeepPackages: boolean;
  readonly keepsModules?: boolean;
  /** The file as it was opened, if it has mocks or scripts. */
  readonly opened?: Cases<unknown>;
  readonly search?: Stage["search"];
}

const EXITED: Crash = { ...crash("it called process.exit as it loaded"), hasExited: true };

/** Loads a cases file in the sandbox of this process, to open it or to run an input. Jest and the command share it. */
export class LoadedCases {
  private lastLoaded?: Loaded;

  constructor(
    private readonly file: string,
    readonly loader: Loader,
    readonly sandbox: Sandbox,
  ) {}

  /** Loads the file to learn what it asks for. It waits only for a top-level `await`. */
  open(
    settings: Settings,
    standIns = settings.mocks && new (mocking().StandIns)(),
  ): OpenedHere | Promise<OpenedHere> {
    const opened = this.openOnce(settings, standIns);
    const finish = (first: OpenedHere): OpenedHere | Promise<OpenedHere> =>
      first.kind === "opened"
        ? first
        : first.hasExited
          ? this.openWithoutModule(settings, first)
          : (this.cleanerFor(settings).cleanOutcome(first) as Crash);
    return opened instanceof Promise ? opened.then(finish) : finish(opened);
  }

  /** Opens the file with a spy in place of each of the project's modules, if its loader can do that. */
  openBare(settings: Settings): OpenedHere | Promise<OpenedHere> | undefined {
    const own = this.loader.ownImports?.();
    const mocks = own && [...new Set([...(settings.mocks ?? []), ...own])];
    return mocks && this.openOnce({ ...settings, mocks }, new (mocking().StandIns)());
  }

  /** A program may exit as it loads. Its scripts can still run, and `calls` needs nothing from it to list them. */
  private openWithoutModule(settings: Settings, exit: Crash): OpenedHere | Promise<OpenedHere> {
    const bare = this.openBare(settings) ?? exit;
    const ifScripted = (opened: OpenedHere): OpenedHere =>
      opened.kind === "opened" && opened.plan.isScripted ? opened : exit;
    return bare instanceof Promise ? bare.then(ifScripted) : ifScripted(bare);
  }

  private openOnce(settings: Settings, standIns?: StandIns): OpenedHere | Promise<OpenedHere> {
    let visit: Visit | undefined;
    const finish = (getLoaded: () => Loaded | Crash): OpenedHere => {
      try {
        if (visit?.recording.hasExited) return EXITED;
        const loaded = getLoaded();
        if ("kind" in loaded) return loaded;
        const definition = definitionIn(loaded.exports);
        return (
          visit?.recording.crash ?? { kind: "opened", plan: planOf(definition, settings.release), definition }
        );
      } catch (error) {
        return visit?.recording.crash ?? this.loadFailure(error);
      } finally {
        visit?.leave();
      }
    };
    try {
      visit = this.sandbox.enter(this.file, settings, () => undefined);
      this.sandbox.reset(~DEFAULT_SEED, undefined);
      const loading = this.load(visit, settings, { mayKeepPackages: false }, standIns);
      if (!(loading instanceof Promise)) return finish(() => loading);
      return loading
        .catch((error: unknown) => this.loadFailure(error))
        .finally(nextTurn)
        .then((loaded) => finish(() => loaded));
    } catch (error) {
      return finish(() => visit?.recording.crash ?? this.loadFailure(error));
    }
  }

  async runInput(input: JsonInput, options: RunOptions): Promise<Outcome> {
    const startedMs = realTime();
    const outcome = await this.visitWith(input, options);
    return this.cleanerFor(options.settings, startedMs).cleanOutcome(outcome);
  }

  private cleanerFor(settings: Settings, startedMs?: number): Cleaner {
    const { secrets, filesRead } = this.sandbox;
    for (const file of [...this.loader.loadedFiles(), ...filesRead]) secrets.notice(file, startedMs);
    filesRead.clear();
    return secrets.cleanerFor(settings.secrets);
  }

  private async visitWith(input: JsonInput, options: RunOptions): Promise<Outcome> {
    let visit: Visit | undefined;
    try {
      visit = this.sandbox.enter(this.file, options.settings, (error) =>
        visit?.recording.fail({
          ...crash(`nothing caught ${describeThrown(error)}`, this.framesOf(error)),
          engineWording: this.engineWordingOf(error),
        }),
      );
      const outcome = await this.runIn(visit, input, options).catch((error: unknown) =>
        visit?.recording.hasExited ? this.outcomeOfExit(visit, input, options) : this.loadFailure(error),
      );
      visit.end();
      // Node reports an unhandled rejection only at the end of the event loop's turn.
      await nextTurn();
      if (visit.recording.crash || outcome.kind === "crashed") return visit.recording.crash ?? outcome;
      const notes = [...(outcome.notes ?? []), ...visit.recording.notes];
      return {
        ...outcome,
        notes,
        missingName: visit.recording.missingName,
        metNewRules: this.sandbox.metNewRules,
      };
    } catch (error) {
      return visit?.recording.crash ?? this.loadFailure(error);
    } finally {
      visit?.leave();
    }
  }

  /** The code exited as it loaded, so all that it did is in what it printed. */
  private outcomeOfExit(
    { recording }: Visit,
    input: JsonInput,
    { settings, opened, search }: RunOptions,
  ): Outcome {
    if (!settings.isScripted) return EXITED;
    const printed = performer().stepsOfLoading(JSON.parse(input), search) + recording.takePrinted();
    return outcomeOf(
      { printed },
      describeEnding({ kind: "returned", value: "" }),
      scrubbersOf(opened, settings),
    );
  }

  private async runIn(visit: Visit, input: JsonInput, options: RunOptions): Promise<Outcome> {
    const { recording, within, settle } = visit;
    const { settings, seed, timeoutMs } = options;
    // Loading draws from a stream of its own, so that a new import cannot shift a run's numbers.
    this.sandbox.reset(~seed, settings.now);
    const replies = settings.isScripted
      ? performer().repliesFor(JSON.parse(input), recording, this.loader)
      : undefined;
    this.sandbox.running.replies = replies;
    const standIns = settings.mocks && new (mocking().StandIns)(options.opened, input);
    const kept =
      options.keepsModules && !standIns && !input.includes("process.") ? this.lastLoaded : undefined;
    this.lastLoaded = undefined;
    const loading =
      kept ??
      this.load(visit, settings, { mayKeepPackages: options.mayKeepPackages, isForInput: true }, standIns);
    const loaded = loading instanceof Promise ? await loading : loading;
    if (recording.hasExited) return this.outcomeOfExit(visit, input, options);
    if ("kind" in loaded) return loaded;
    const definition = definitionIn(loaded.exports);
    standIns?.turnTo(definition);
    this.lastLoaded = loaded;
    const printedOnLoading = recording.takePrinted();
    const stage = {
      recording,
      rules: rulesOf(settings),
      catchUp: visit.catchUp,
      printedOnLoading,
      keepsKeyOrder: definition.keyOrder === "kept",
      renamedClasses: settings.renamedClasses,
      search: options.search,
    };
    this.sandbox.running.perform = replies && performer().performerFor({ ...stage, replies }, this.loader);
    recording.hasWrittenDirectly = false;
    const exitCodeOnLoading = process.exitCode;
    this.sandbox.reseed(seed);

    const ending = await within(() =>
      withinTime(timeoutMs, () =>
        settle(Promise.race([recording.exited, this.endingOf(definition, input, settings)])),
      ),
    );
    if (ending === TIMED_OUT) return timeOut(timeoutMs);
    if (ending.kind === "crashed") return ending;
    // Promises that `run` started and did not await get to finish what they can without waiting.
    await new Promise((resolve) => process.nextTick(resolve));
    const exitCode = process.exitCode === exitCodeOnLoading ? undefined : process.exitCode;
    if (!rulesOf(settings).printsAll)
      return earlierRules().earlierOutcomeOf(recording.takePrinted(), ending, definition.scrub);
    const outcome = await this.outcomeOf(visit, ending, definition, { exitCode, timeoutMs, settings }).catch(
      unprintable,
    );
    return outcome.kind === "ran" && ending.kind === "threw"
      ? { ...outcome, engineWording: this.engineWordingOf(ending.error) }
      : outcome;
  }

  private engineWordingOf(error: unknown): string | undefined {
    const { LoadedCode } = require("../calls/loaded-code") as typeof import("../calls/loaded-code");
    const code = new LoadedCode(this.loader);
    return attempt(() => isError(error) && code.isFromEngine(error)) === true
      ? (error as Error).message
      : undefined;
  }

  private async outcomeOf(
    { recording, within, settle, end }: Visit,
    ending: Ending,
    definition: Cases<unknown>,
    { exitCode, timeoutMs, settings }: { exitCode?: number | string; timeoutMs: number; settings: Settings },
  ): Promise<Outcome> {
    const described = recording.silently(() => within(() => describeEnding(ending, definition)));
    const { describer } = described;
    const failure =
      describer.mustWait &&
      (await within(() => withinTime(timeoutMs, () => settle(describer.readContents()))));
    if (failure) return failure === TIMED_OUT ? timeOut(timeoutMs) : failure;
    end();
    await writesFinished();
    const printed = recording.takePrinted();
    return outcomeOf(
      { printed, exitCode, hasWrittenDirectly: recording.hasWrittenDirectly },
      described,
      scrubbersOf(definition, settings),
    );
  }

  private load(
    visit: Visit,
    { environment, mocks: specifiers = [] }: Settings,
    purpose: Pick<LoadOptions, "mayKeepPackages" | "isForInput">,
    standIns?: StandIns,
  ): Loaded | Promise<Loaded | Crash> {
    const onFault = (error: unknown): void => visit.recording.fail(this.loadFailure(error));
    const loading = visit.within(() =>
      this.loader.loadFresh({
        isInBrowser: environment !== undefined,
        ...purpose,
        onFault,
        mocks: standIns && { specifiers, exportsOf: standIns.exportsOf },
      }),
    );
    return "exports" in loading ? loading : visit.settle(loading);
  }

  private async endingOf(
    definition: Cases<unknown>,
    input: JsonInput,
    settings: Settings,
  ): Promise<Ending | Crash> {
    try {
      return { kind: "returned", value: await definition.run(JSON.parse(input)) };
    } catch (error) {
      const isScriptsFault =
        error instanceof UserError && settings.isScripted && rulesOf(settings).needsSoundScripts;
      if (isScriptsFault || isLoadFailure(error)) return this.loadFailure(error);
      return { kind: "threw", error, stack: this.framesOf(error) };
    }
  }

  private loadFailure(error: unknown): Crash {
    if (error instanceof UserError) return crash(messageOf(error));
    // Jest's compilers colour their messages.
    if (isLoadFailure(error))
      return crash(stripVTControlCharacters(describeLoadFailure(error, this.sandbox.tree.root)));
    return crash(
      `it failed to load: ${stripVTControlCharacters(describeThrown(error))}`,
      this.framesOf(error),
    );
  }

  private framesOf(error: unknown): string[] {
    return userFrames(error, (frame) => this.loader.mapFrame(frame), this.sandbox.tree.root);
  }
}

function scrubbersOf(definition: Cases<unknown> | undefined, settings: Settings): Scrubber[] {
  return [...(definition?.scrub ?? []), ...(rulesOf(settings).hidesMachine ? [scrubHome] : [])];
}
