// What outlives a module registry, and so could carry one input's doings into the next.
import type { Patches } from "./patches";
import type { Realm } from "./realm";
import { Snapshot } from "./snapshot";

// prettier-ignore
const BUILT_INS = [
  "Object", "Function", "Array", "String", "Number", "Boolean", "Symbol", "BigInt", "RegExp", "Date", "Promise",
  "Error", "TypeError", "RangeError", "Map", "Set", "WeakMap", "WeakSet", "ArrayBuffer", "Uint8Array", "Buffer",
  "Math", "JSON", "Reflect", "Intl", "URL", "URLSearchParams", "console", "process", "performance",
];
const NODES_OWN = /^(?:_events(?:Count)?|_maxListeners|exitCode|__coverage__|Symbol\((?:undici|nodejs)\..*)$/;
/**
 * What tslib and reflect-metadata install as they load. It holds nothing of an input's, and taking it out again would
 * make a search load a framework such as NestJS for each input.
 */
const HELPERS =
  /^(?:__(?:extends|assign|rest|decorate|param|metadata|awaiter|generator|values|read|await|esDecorate|runInitializers|propKey|setFunctionName|exportStar|createBinding|makeTemplateObject|rewriteRelativeImportExtension|addDisposableResource|disposeResources|(?:spread|async|import|classPrivateField)\w*))$/;
const METADATA = /^decorate$|metadata/i;
/** Decorators note their classes in such a global, and make it again when it is gone. */
const REGISTRY = /Metadata\w*Storage$/;

export type Restoration = "untouched" | "restored" | "lost";

/** The globals, the built-ins and their prototypes, the environment, and the listeners of `process`. */
export class SharedState {
  private readonly snapshots = new Map<object, Snapshot>();
  private listeners = new Map<string | symbol, unknown[]>();

  constructor(
    private readonly realm: Realm,
    patches: Patches,
  ) {
    // By default a defined property can never be removed, and a polyfill could not be loaded twice.
    const removable = (target: object, key: PropertyKey, descriptor: unknown): unknown =>
      this.snapshots.has(target) &&
      Object.getOwnPropertyDescriptor(target, key)?.configurable !== false &&
      Object(descriptor) === descriptor
        ? Object.create(descriptor as object, { configurable: { value: true } })
        : descriptor;
    for (const holder of [realm.Object, realm.Reflect]) {
      const define = Reflect.get(holder, "defineProperty") as (...parameters: unknown[]) => unknown;
      const defineProperty = (target: object, key: string, descriptor: unknown): unknown =>
        define(target, key, removable(target, key, descriptor));
      // Bound, it still reads as native code, which some packages check.
      patches.add(holder, { defineProperty: defineProperty.bind(undefined) });
    }
    const defineProperties = new Proxy(realm.Object.defineProperties, {
      apply: (define, _self, [target, all]: [object, PropertyDescriptorMap]) => {
        if (!this.snapshots.has(target)) return define(target, all);
        const entries = Reflect.ownKeys(all).map((key) => [key, removable(target, key, all[key])]);
        return define(target, Object.fromEntries(entries) as PropertyDescriptorMap);
      },
    });
    patches.add(realm.Object, { defineProperties });
  }

  /** Takes today's state as the one to go back to. */
  remember(): void {
    const { process, Uint8Array } = this.realm;
    this.snapshots.clear();
    const holders = [this.realm, process.env, process.argv, process.stdout, process.stderr];
    for (const each of [
      ...holders,
      Object.getPrototypeOf(Uint8Array) as unknown,
      ...BUILT_INS.map((name): unknown => Reflect.get(this.realm, name)),
    ])
      this.watch(each);
    this.listeners = new Map(process.eventNames().map((name) => [name, process.rawListeners(name)]));
  }

  /** Takes our own changes since then as part of that state. */
  accept(): void {
    for (const snapshot of this.snapshots.values()) if (snapshot.hasChanged()) snapshot.take();
  }

  /** Adds one of Node's modules, with its classes. Call this before user code gets it. */
  watchModule(exports: unknown): void {
    if (this.snapshots.has(exports as object)) return;
    this.watch(exports);
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(exports)))
      if (/^[A-Z][a-z]/.test(name) && typeof value === "function")
        this.watch(Reflect.get(value as object, "prototype"));
  }

  restore(): Restoration {
    for (const key of Object.keys(this.realm))
      if (REGISTRY.test(key)) Reflect.deleteProperty(this.realm, key);
    const hadListeners = this.restoreListeners();
    const changed = [...this.snapshots.values()].filter((snapshot) => snapshot.hasChanged());
    if (changed.map((snapshot) => snapshot.restore()).includes(false)) return "lost";
    return hadListeners || changed.length > 0 ? "restored" : "untouched";
  }

  private watch(holder: unknown): void {
    if (Object(holder) !== holder || this.snapshots.has(holder as object)) return;
    const installed = holder === this.realm ? HELPERS : holder === this.realm.Reflect ? METADATA : NODES_OWN;
    const isExempt = (key: string | symbol): boolean =>
      NODES_OWN.test(String(key)) || installed.test(String(key));
    this.snapshots.set(holder as object, new Snapshot(holder as object, isExempt));
    if (typeof holder === "function") this.watch(holder.prototype);
  }

  private restoreListeners(): boolean {
    const process: NodeJS.EventEmitter = this.realm.process;
    const changed = [...new Set([...process.eventNames(), ...this.listeners.keys()])].filter(
      (name) => process.listenerCount(name) !== (this.listeners.get(name)?.length ?? 0),
    );
    for (const name of changed) {
      process.removeAllListeners(name);
      for (const listener of this.listeners.get(name) ?? []) process.on(name, listener as () => void);
    }
    return changed.length > 0;
  }
}
