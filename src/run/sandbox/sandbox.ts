import { AsyncLocalStorage } from "node:async_hooks";
import { captureOutput } from "./capture";
import { Conditions, hostRealm, useUtc, type Realm } from "./conditions";
import { Patches } from "./patches";
import { Recording } from "./recording";

const TIMERS = [
  ["setTimeout", "clearTimeout"],
  ["setInterval", "clearInterval"],
  ["setImmediate", "clearImmediate"],
] as const;
const STRAY_ERRORS = ["uncaughtException", "unhandledRejection"] as const;

/** One stay in the sandbox. */
export interface Visit {
  readonly recording: Recording;
  /** Runs user code so that whatever it starts is put down to this visit. */
  readonly within: <Result>(action: () => Result) => Result;
  readonly leave: () => void;
}

/** The surroundings that user code runs in: recorded, repeatable, and cleared up afterwards. */
export class Sandbox {
  readonly conditions: Conditions;
  private readonly patches = new Patches();
  private readonly resetConsole: () => void;
  // A callback that outlives its input must not print into the next one.
  private readonly owner = new AsyncLocalStorage<Recording>();
  private latest = new Recording();

  /** A realm that is not shared with a test runner stays patched between inputs, which is quicker. */
  constructor(
    realm: Realm,
    private readonly isShared = true,
  ) {
    this.conditions = new Conditions(realm, this.patches);
    this.resetConsole = captureOutput(realm, this.patches, (text) => this.recording().print(text));
    this.patches.add(realm.process, {
      exit: (code?: number) => this.recording().abort(`it called process.exit(${code ?? ""})`),
    });
    for (const [set, clear] of TIMERS) this.trackTimers(realm, set, clear);
  }

  enter(onStrayError: (error: unknown) => void): Visit {
    const recording = (this.latest = new Recording());
    const listener = (error: unknown): void => {
      if (this.recording() === recording) onStrayError(error);
    };
    const [folder, exitCode] = [process.cwd(), process.exitCode];
    const restoreZone = useUtc();
    this.resetConsole();
    this.patches.apply();
    for (const event of STRAY_ERRORS) hostRealm.process.on(event, listener);
    return {
      recording,
      within: (action) => this.owner.run(recording, action),
      leave: () => {
        recording.end();
        for (const event of STRAY_ERRORS) hostRealm.process.off(event, listener);
        if (this.isShared) this.patches.revert();
        restoreZone();
        process.exitCode = exitCode;
        if (process.cwd() !== folder) process.chdir(folder);
      },
    };
  }

  private recording(): Recording {
    return this.owner.getStore() ?? this.latest;
  }

  private trackTimers(
    realm: Realm,
    set: (typeof TIMERS)[number][0],
    clear: (typeof TIMERS)[number][1],
  ): void {
    const cancel = realm[clear];
    // A proxy keeps the properties that `util.promisify` looks for.
    const tracked = new Proxy(realm[set], {
      apply: (start, self, parameters) => {
        const timer: unknown = Reflect.apply(start, self, parameters);
        this.owner.getStore()?.trackTimer(() => void Reflect.apply(cancel, undefined, [timer]));
        return timer;
      },
    });
    this.patches.add(realm, { [set]: tracked });
  }
}
