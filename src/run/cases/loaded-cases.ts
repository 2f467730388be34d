import { stripVTControlCharacters } from "node:util";
import type { Cases } from "../../core/cases";
import { messageOf, UserError } from "../../core/errors";
import { describeThrown } from "../../core/function-output";
import { lazy } from "../../core/lazy";
import { crash, type Crash } from "../../core/outputs";
import { definitionIn, withDefaults } from "../../core/fields";
import { planOf, scriptFieldsOf, type Plan, type Settings } from "../../core/plan";
import { attempt, isError } from "../../core/print/reflection";
import type { Cleaner } from "../../core/secrets/cleaner";
import type { LoadedCode } from "../calls/loaded-code";
import type { Edge } from "../edges/edge";
import { describeLoadFailure, isLoadFailure } from "../loader/load-error";
import type { Loaded, Loader, LoadOptions } from "../loader/loader";
import { userFrames } from "../loader/stack";
import { DEFAULT_SEED } from "../sandbox/conditions";
import { nextTurn } from "../sandbox/realm";
import type { Sandbox, Visit } from "../sandbox/sandbox";
import { configAt, configFileFor } from "./config";
import type { StandIns } from "./stand-ins";

export const mocking = lazy(() => require("./stand-ins") as typeof import("./stand-ins"));

const edges = lazy(() => require("../edges") as typeof import("../edges"));
const drivers = lazy(() => require("../databases") as typeof import("../databases"));

export type Opened = { readonly kind: "opened"; readonly plan: Plan } | Crash;

/** A file as it was opened. Its definition holds the functions that its plan cannot. */
export type OpenedHere =
  { readonly kind: "opened"; readonly plan: Plan; readonly definition: Cases<unknown> } | Crash;

const LAST_LINES = 4;

export const EXITED: Crash = { ...crash("it called process.exit as it loaded"), hasExited: true };

/** Loads a cases file in the sandbox of this process, to open it or for a run. Jest and the command share it. */
export class LoadedCases {
  /** That of the latest load, if the file has one. */
  edge?: Edge;
  readonly code = lazy(
    (): LoadedCode =>
      new (require("../calls/loaded-code") as typeof import("../calls/loaded-code")).LoadedCode(this.loader),
  );
  private readonly configFile = lazy(() => configFileFor(this.file));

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
      opened.kind === "opened" && opened.plan.settings.inputKind === "script" ? opened : exit;
    return bare instanceof Promise ? bare.then(ifScripted) : ifScripted(bare);
  }

  private openOnce(settings: Settings, standIns?: StandIns): OpenedHere | Promise<OpenedHere> {
    let visit: Visit | undefined;
    const finish = (getLoaded: () => Loaded | Crash): OpenedHere => {
      try {
        if (visit?.printout.hasExited) return settings.edge ? this.failedStart(visit, settings) : EXITED;
        const loaded = getLoaded();
        if ("kind" in loaded) return loaded;
        const definition = definitionIn(loaded.exports);
        return (
          visit?.printout.crash ?? { kind: "opened", plan: planOf(definition, settings.release), definition }
        );
      } catch (error) {
        return visit?.printout.crash ?? this.loadFailure(error);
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
      return finish(() => visit?.printout.crash ?? this.loadFailure(error));
    }
  }

  /** A service that cannot start says why, and then exits. */
  private failedStart({ printout }: Visit, settings: Settings): Crash {
    const said = printout
      .takePrinted()
      .trim()
      .split("\n")
      .filter((line) => !/^(?:stderr:)?\s+at /.test(line));
    const reason = [EXITED.reason, ...said.slice(-LAST_LINES)].join("\n").trim();
    return this.cleanerFor(settings).cleanOutcome(crash(reason)) as Crash;
  }

  /** Enters the sandbox for an input. An error that nothing catches crashes that input. */
  enter(settings: Settings): Visit {
    const visit: Visit = this.sandbox.enter(this.file, settings, (error) =>
      visit.printout.fail({
        ...crash(`nothing caught ${describeThrown(error)}`, this.framesOf(error)),
        engineWording: this.engineWordingOf(error),
      }),
    );
    return visit;
  }

  /** It knows the secrets in all that the code has loaded or read so far. */
  cleanerFor(settings: Settings, startedMs?: number): Cleaner {
    const { secrets, filesRead } = this.sandbox;
    for (const file of this.loader.loadedFiles()) secrets.notice(file, startedMs);
    for (const file of filesRead) secrets.notice(file, startedMs);
    filesRead.clear();
    return secrets.cleanerFor(settings.secrets);
  }

  engineWordingOf(error: unknown): string | undefined {
    return attempt(() => isError(error) && this.code().isFromEngine(error)) === true
      ? (error as Error).message
      : undefined;
  }

  load(
    visit: Visit,
    { environment, mocks: specifiers = [], edge: edgeName, databases = [] }: Settings,
    purpose: Pick<LoadOptions, "mayKeepPackages" | "isForInput">,
    standIns?: StandIns,
  ): Loaded | Promise<Loaded | Crash> {
    const onFault = (error: unknown): void => visit.printout.fail(this.loadFailure(error));
    const edge = (this.edge =
      edgeName && edges().edgeNamed(edgeName, { visit, loader: this.loader, effects: this.sandbox.effects }));
    const onPackage = (file: string, exports: unknown): void => {
      edge?.onPackage?.(file, exports);
      if (databases.length > 0) drivers().standInFor(databases, file, exports);
    };
    const bare = visit.within(() =>
      this.loader.loadFresh({
        isInBrowser: environment !== undefined,
        ...purpose,
        // An ORM refuses to define a model twice.
        mayKeepPackages: purpose.mayKeepPackages && databases.length === 0,
        onPackage,
        onFault,
        mocks: standIns && { specifiers, exportsOf: standIns.exportsOf },
      }),
    );
    const configured = (loaded: Loaded): Loaded => visit.within(() => this.withConfig(loaded));
    const loading = "exports" in bare ? configured(bare) : bare.then(configured);
    if (edge === undefined) return "exports" in loading ? loading : visit.settle(loading);
    const started = async (loaded: Loaded): Promise<Loaded> => {
      await edge.start(scriptFieldsOf(definitionIn(loaded.exports)).subject);
      return loaded;
    };
    return visit.settle(
      Promise.race([Promise.resolve(loading).then(started), visit.printout.exited.then(() => EXITED)]),
    );
  }

  private withConfig(loaded: Loaded): Loaded {
    const file = this.configFile();
    return file === undefined
      ? loaded
      : { exports: withDefaults(configAt(file, this.loader), definitionIn(loaded.exports)) };
  }

  loadFailure(error: unknown): Crash {
    if (error instanceof UserError) return crash(messageOf(error));
    // Jest's compilers colour their messages.
    if (isLoadFailure(error))
      return crash(stripVTControlCharacters(describeLoadFailure(error, this.sandbox.tree.root)));
    return crash(
      `it failed to load: ${stripVTControlCharacters(describeThrown(error))}`,
      this.framesOf(error),
    );
  }

  framesOf(error: unknown): string[] {
    return userFrames(error, (frame) => this.loader.mapFrame(frame), this.sandbox.tree.root);
  }
}
