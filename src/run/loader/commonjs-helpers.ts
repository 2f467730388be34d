// What compile/commonjs.ts and compile/script.ts turn imports, exports and declarations into.
import { copyMissing, defineGetter, importDefault, importStar, type Namespace } from "./interop";

type Declaration = readonly [name: string, get: () => unknown, set: (value: unknown) => void];

export interface CommonJsContext {
  readonly exports: Namespace;
  /** The exports of one of the module's requests. */
  readonly request: (index: number) => unknown;
  /** Whether an export is known to be no more than a type. */
  readonly isType: (name: string) => boolean;
  /** In a browser, what a script declares is global. */
  readonly isInBrowser: boolean;
}

export function commonJsHelpers({ exports, request, isType, isInBrowser }: CommonJsContext): object {
  return {
    exports,
    request,
    importDefault,
    importStar,
    markAsModule: () => Object.defineProperty(exports, "__esModule", { value: true }),
    exportStar: (source: unknown) => copyMissing(exports, source),

    passOn(as: string, source: Namespace, name: string): void {
      if (isType(as)) Reflect.deleteProperty(exports, as);
      else defineGetter(exports, as, () => (name === "*" ? source : source[name]));
    },

    /** The export follows a variable that is assigned again, until other code replaces it. */
    follow(name: string, get: () => unknown): void {
      const set = (value: unknown): void =>
        void Object.defineProperty(exports, name, { value, writable: true });
      Object.defineProperty(exports, name, { get, set, enumerable: true, configurable: true });
    },

    /** They are not enumerable, so the exports still print as the empty object that Node gives. */
    offer(declarations: readonly Declaration[]): void {
      for (const [name, get, set] of declarations) {
        for (const holder of isInBrowser ? [exports, globalThis] : [exports]) {
          if (holder === globalThis || !(name in exports))
            Reflect.defineProperty(holder, name, { get, set, configurable: true });
        }
      }
    },
  };
}
