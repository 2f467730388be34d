import { AsyncLocalStorage } from "node:async_hooks";
import { Readable } from "node:stream";
import path from "node:path";
import { UserError } from "../../core/errors";
import { lazy } from "../../core/lazy";
import type { Crash } from "../../core/outputs";
import type { Settings } from "../../core/plan";
import { rulesOf } from "../../core/releases";
import { isFolder } from "../../store/files";
import { RUNNING, type Running } from "../running";
import { KnownSecrets } from "../secrets/known-secrets";
import { watchReads } from "../secrets/watch-reads";
import type { Tree } from "../versions/tree";
import { captureOutput } from "./capture";
import { Clock } from "./clock";
import { NO_COLOUR, Random, useUtc } from "./conditions";
import { Descriptors, noticeDirectWrites } from "./descriptors";
import type { Effects } from "./effects";
import { Patches } from "./patches";
import type { ProcessKind } from "./process-kind";
import { countOpenResources, hostRealm, type Realm } from "./realm";
import { Printout } from "./printout";
import { stopLateExits, STRAY_ERRORS } from "./runner-shield";
import { SharedState } from "./shared-state";
import { TrackedTimers } from "./timers";

const locales = lazy(() => require("./locale") as typeof import("./locale"));
const rehearsals = lazy(() => require("../rehearsal") as typeof import("../rehearsal"));
const effects = lazy(() => require("./effects") as typeof import("./effects"));

/** A test runner's `require` does not tell which of Node's modules are used, so these are watched in any case. */
const OFTEN_PATCHED = ["fs", "os", "path", "util", "child_process", "crypto", "http", "https"];

const UNWRITTEN_EFFECTS = 'effects is read before the file runs, so write it as the plain string "contained"';

/** One stay in the sandbox. */
export interface Visit {
  printout: Printout;
  /** Runs user code so that whatever it starts is put down to this visit. */
  readonly within: <Result>(action: () => Result) => Result;
  /** Waits for user code, moving a virtual clock meanwhile, unless the run crashes first. */
  readonly settle: <Result>(promise: Promise<Result>) => Promise<Result | Crash>;
  /** Waits for what the code has started without awaiting it, short of a timer. */
  readonly catchUp: (pause?: () => Promise<void>) => Promise<void>;
  /** Ends what the last input started, and gives the next a new printout. Its modules and the globals stay as they are. */
  readonly startOver: () => void;
  /** From now on its timers do not fire, and what it prints is dropped. */
  readonly end: () => void;
  readonly leave: () => void;
  /** Has something undone when the visit is left. */
  readonly onLeave: (step: () => void) => void;
  /** Whether a virtual timer has yet to fire. */
  readonly hasTimers: () => boolean;
}

/** The surroundings that user code runs in: recorded, repeatable, and put back afterwards. */
export class Sandbox {
  /** The last visit changed something that packages may count on, and it has been put back. */
  wasDisturbed = false;
  /** Something could not be put back, so no more inputs should run in this process. */
  isSpent = false;
  /** Looking over the shared state takes 0.15 ms, so a search may do it once for a whole batch. */
  tidiesLater = false;
  /** The last visit wrote to a test runner's own descriptors, which cannot be read back. */
  hasMissedOutput = false;
  readonly shared: SharedState;
  readonly running: Running;
  readonly secrets: KnownSecrets;
  /** The files that the code has read, until someone takes them. */
  readonly filesRead = new Set<string>();
  /** Only a walled process has these. */
  readonly effects?: Effects;
  private readonly isShared: boolean;
  private readonly dates: Date;
  private readonly patches = new Patches();
  private readonly descriptors?: Descriptors;
  private readonly random: Random;
  private readonly clock: Clock;
  private readonly timers: TrackedTimers;
  private readonly resetConsole: () => void;
  /** Patches stay until other settings need others. Patching a prototype makes V8 throw away the code that it has optimised. */
  private held?: { readonly key: string; readonly revert: () => void };
  /** Where the process cannot be replaced, a callback may outlive its input, and must not print into the next. */
  private readonly owner?: AsyncLocalStorage<Printout>;
  private latest = new Printout();
  private stdin?: Readable;
  private isPatched = false;

  /** A realm that is not shared with a test runner stays patched between inputs, which is quicker. */
  constructor(
    private readonly realm: Realm,
    readonly tree: Tree,
    kind: ProcessKind | "shared",
  ) {
    const isShared = (this.isShared = kind === "shared");
    this.dates = realm.Date.prototype;
    this.secrets = new KnownSecrets(tree);
    if (isShared) this.owner = new AsyncLocalStorage();
    if (isShared) noticeDirectWrites(this.patches, () => (this.hasMissedOutput = true));
    else this.descriptors = new Descriptors(this.patches);
    this.running = {
      root: tree.root,
      noteCall: (...call) => this.printout().noteCall(...call),
      say: (line) => this.printout().printLine(line(this.printout().show)),
      results: new Map(),
      rehearsal: lazy(() => new (rehearsals().Rehearsal)(() => this.printout())),
      setClock: (instant) => {
        if (Number.isNaN(Date.parse(instant)))
          throw new UserError('setClock takes an instant like "2024-02-29T12:00:00Z"');
        this.clock.set(instant);
      },
      now: () => this.clock.timers.now,
      isLooking: () => this.printout().isOver,
    };
    Object.defineProperty(realm, RUNNING, { value: this.running, configurable: true });
    this.random = new Random(realm, this.patches);
    // The guards come first, so that whatever is patched later leads to them.
    if (kind === "walled" || kind === "clean")
      this.effects = new (effects().Effects)({
        running: this.running,
        printout: () => this.latest,
        random: this.random.forCrypto,
        secrets: kind === "clean" ? this.secrets : undefined,
      });
    // The real one can be read to its end only once, so a second script would wait for ever.
    if (kind === "clean")
      this.patches.define(realm.process, "stdin", {
        get: () => (this.stdin ??= Object.assign(Readable.from([], { objectMode: false }), { fd: 0 })),
      });
    watchReads(this.patches, (file) => this.filesRead.add(file));
    this.clock = new Clock(realm, this.patches);
    this.timers = new TrackedTimers(realm, this.clock, this.patches);
    this.shared = new SharedState(realm, this.patches);
    this.resetConsole = captureOutput(realm, this.patches, (text, stream) =>
      this.printout().print(text, stream),
    );
    this.patches.add(realm.process.env, NO_COLOUR);
    if (isShared) stopLateExits(realm, () => this.owner?.getStore());
    this.patches.add(realm.process, {
      // A test runner's own arguments are none of the code's business.
      argv: realm.process.argv.slice(0, 2),
      exit: (code?: number) =>
        this.effects
          ? this.printout().exit(code)
          : this.printout().abort(`it called process.exit(${code ?? ""})`),
    });
  }

  /** Starts the random numbers and the time afresh. */
  reset(seed: number, now: string | undefined): void {
    this.random.reset(seed);
    this.clock.reset(now);
  }

  /** Whether release 0.2.0 may have given the running code other answers. */
  get metNewRules(): boolean {
    return this.effects !== undefined || this.clock.wasUsed || this.clock.isVirtual;
  }

  reseed(seed: number): void {
    this.random.reset(seed);
  }

  enter(casesFile: string, settings: Settings, onStrayError: (error: unknown) => void): Visit {
    if (settings.effects === "contained" && !this.effects) throw new UserError(UNWRITTEN_EFFECTS);
    const rules = rulesOf(settings);
    this.descriptors?.clear();
    this.running.casesFile = casesFile;
    this.running.sendsAlike = settings.sendsAlike;
    this.hasMissedOutput = false;
    const begin = (takeDirect?: () => string): Printout => {
      this.running.replies = this.running.clues = undefined;
      this.running.results = new Map();
      this.effects?.startAfresh(rules);
      for (const names of Object.entries(settings.files ?? {}))
        this.effects?.supply(
          ...(names.map((name) => path.resolve(path.dirname(casesFile), name)) as [string, string]),
        );
      this.resetConsole();
      this.stdin = undefined;
      this.latest = new Printout(takeDirect);
      this.latest.marksStderr = rules.asksObjects;
      return this.latest;
    };
    let printout = begin(() => (rules.printsAll ? this.takeDirectOutput() : ""));
    const listener = (error: unknown): void => {
      if (this.printout() === printout && !printout.hasExited) (printout.onUncaught ?? onStrayError)(error);
    };
    const undo = [this.setUp(), () => this.effects?.startAfresh()];
    const leave = (): void => {
      end();
      for (const step of undo.toReversed()) step();
    };
    const end = (): void => {
      printout.end();
      this.wasDisturbed = this.timers.cancelAll() || this.wasDisturbed;
    };
    for (const event of STRAY_ERRORS) hostRealm.process.on(event, listener);
    undo.push(() => STRAY_ERRORS.forEach((event) => hostRealm.process.off(event, listener)));
    try {
      this.applySettings(casesFile, settings, undo);
    } catch (error) {
      leave();
      throw error;
    }
    const idleResources = countOpenResources();
    undo.push(() => (this.isSpent ||= countOpenResources() > idleResources));
    const visit: Visit = {
      printout,
      end,
      leave,
      onLeave: (step) => void undo.push(step),
      hasTimers: () => this.clock.timers.countTimers() > 0,
      startOver: () => {
        end();
        visit.printout = printout = begin();
      },
      catchUp: (pause) =>
        rules.actsAsNode && !this.isShared ? this.clock.settled(pause) : Promise.resolve(),
      within: (action) => (this.owner ? this.owner.run(printout, action) : action()),
      settle: (promise) => {
        const settled = Promise.race([promise, printout.crashed]);
        if (!this.clock.isVirtual) return settled;
        let isDone = false;
        void this.clock.run(() => isDone || printout.isOver, idleResources, listener);
        return settled.finally(() => (isDone = true));
      },
    };
    return visit;
  }

  /** What has gone straight to a descriptor since the last call. */
  takeDirectOutput(): string {
    return this.descriptors?.take() ?? "";
  }

  /** Puts the shared state back. Returns whether it had changed. */
  tidyUp(): boolean {
    const restoration = this.shared.restore();
    this.wasDisturbed ||= restoration !== "untouched";
    this.isSpent ||= restoration === "lost";
    return restoration !== "untouched";
  }

  /** Returns the way back. */
  private setUp(): () => void {
    const folder = process.cwd();
    const { exitCode } = process;
    const restoreZone = this.isShared ? useUtc() : undefined;
    this.wasDisturbed = false;
    if (!this.isPatched) {
      this.patches.apply();
      this.shared.remember();
      for (const name of this.isShared ? OFTEN_PATCHED : []) this.shared.watchModule(require(`node:${name}`));
    }
    this.isPatched = !this.isShared;
    return () => {
      if (!this.tidiesLater) this.tidyUp();
      if (this.isShared) this.patches.revert();
      restoreZone?.();
      process.exitCode = exitCode;
      if (process.cwd() !== folder) process.chdir(folder);
    };
  }

  private applySettings(casesFile: string, settings: Settings, undo: (() => void)[]): void {
    const { clock, locale, cwd, env, environment, isolation } = settings;
    const { actsAsNode } = rulesOf(settings);
    this.isSpent ||= isolation === "process";
    if (cwd !== undefined) {
      const folder = path.resolve(path.dirname(casesFile), cwd);
      if (!isFolder(folder)) throw new UserError(`cwd is "${cwd}", and there is no folder ${folder}`);
      process.chdir(folder);
    }
    this.clock.actsAsNode = actsAsNode;
    this.clock.isVirtual = clock === "virtual";
    undo.push(() => (this.clock.isVirtual = false));
    const key = JSON.stringify([actsAsNode, env, locale, clock]);
    if (this.isShared) undo.push(this.patchFor(settings));
    else if (key !== this.held?.key) {
      // Only our own changes may become part of the state to go back to.
      if (this.tidiesLater) this.tidyUp();
      this.held?.revert();
      this.held = { key, revert: this.patchFor(settings) };
      this.shared.accept();
    }
    if (environment === "jsdom") {
      const { jsdomFor, openWindow } = require("./dom") as typeof import("./dom");
      undo.push(
        openWindow(this.realm, jsdomFor(casesFile, this.tree), (error) => this.realm.console.error(error)),
      );
      this.wasDisturbed = true;
    }
  }

  /** Returns the way back. Each set of patches is made once the last is in place, since it wraps what it finds. */
  private patchFor({ env, locale }: Settings): () => void {
    const applied: Patches[] = [];
    const apply = (patches: Patches): void => {
      patches.apply();
      applied.unshift(patches);
    };
    if (!this.clock.actsAsNode) apply(this.clock.earlierPatches);
    if (env) apply(new Patches().add(this.realm.process.env, env));
    if (locale) apply(locales().localePatches(this.realm, this.dates, locale));
    if (this.clock.isVirtual) apply(this.clock.virtualPatches);
    return () => applied.forEach((patches) => patches.revert());
  }

  private printout(): Printout {
    return this.owner?.getStore() ?? this.latest;
  }
}
