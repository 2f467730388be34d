// Gets between the watched modules and whoever loads them: Node, Jest or Vitest. No source is changed.
import Module, { register, syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import type { Callable } from "../../core/callable";
import { isObject } from "../../core/print/reflection";
import { RECORDER, type Job } from "./job";

/** What happens around the loading of one watched module. */
export interface Watcher {
  readonly start: () => void;
  /** Gives the exports that importers are to get. `environment` is the module's own, if a test runner gave it one. */
  readonly finish: (exports: unknown, environment?: NodeJS.ProcessEnv) => unknown;
}

export function hookModules(job: Job, watcherOf: (file: string) => Watcher | undefined): void {
  hookCommonJs(watcherOf);
  hookJest(watcherOf);
  hookVitest(watcherOf);
  if (Object.keys(job.esExports).length > 0) {
    Reflect.set(globalThis, Symbol.for(RECORDER), watcherOf);
    // Node 26 would warn of `register`, and the command's output must not change.
    const { noDeprecation } = process;
    Reflect.set(process, "noDeprecation", true);
    register(pathToFileURL(path.join(__dirname, "es-hooks.js")), { data: job.esExports });
    Reflect.set(process, "noDeprecation", noDeprecation);
  }
  syncBuiltinESMExports();
}

function around(holder: object, key: string, handler: ProxyHandler<Callable>): void {
  Reflect.set(holder, key, new Proxy(Reflect.get(holder, key) as Callable, handler));
}

/** Runs a CommonJS module's body. */
function loadWatched<Result>(
  watcher: Watcher,
  module: { exports: unknown },
  body: () => Result,
  environment?: NodeJS.ProcessEnv,
): Result {
  watcher.start();
  try {
    return body();
  } finally {
    module.exports = watcher.finish(module.exports, environment);
  }
}

function hookCommonJs(watcherOf: (file: string) => Watcher | undefined): void {
  around(Module.prototype, "load", {
    apply(load, module: Module, [file]: [string]) {
      const watcher = watcherOf(file);
      return watcher ? loadWatched(watcher, module, () => load.call(module, file)) : load.call(module, file);
    },
  });
  around(Module, "_load", {
    apply(load, self, parameters: [string]) {
      const exports = Reflect.apply(load, self, parameters);
      return Module.isBuiltin(parameters[0])
        ? (watcherOf(parameters[0].replace(/^node:/, ""))?.finish(exports) ?? exports)
        : exports;
    },
  });
}

/** Jest compiles each module as a function whose first parameter is `module`: Jest 30 directly, and Jest 29 in a script. */
function hookJest(watcherOf: (file: string) => Watcher | undefined): void {
  const watching = (body: Callable, watcher: Watcher, context: unknown): Callable =>
    new Proxy(body, {
      apply: (_, self, parameters: [{ exports: unknown }]) =>
        loadWatched(
          watcher,
          parameters[0],
          () => Reflect.apply(body, self, parameters),
          (context as typeof globalThis | undefined)?.process?.env,
        ),
    });
  around(vm, "compileFunction", {
    apply(compile, self, parameters: [string, string[] | undefined, vm.CompileFunctionOptions | undefined]) {
      const [, names, options] = parameters;
      const body = Reflect.apply(compile, self, parameters) as Callable;
      const watcher = names?.[0] === "module" ? watcherOf(options?.filename ?? "") : undefined;
      return watcher ? watching(body, watcher, options?.parsingContext) : body;
    },
  });
  around(vm, "Script", {
    construct(type, parameters: [string, vm.ScriptOptions | undefined], actual) {
      const script = Reflect.construct(type, parameters, actual) as vm.Script;
      const watcher = watcherOf(parameters[1]?.filename ?? "");
      if (watcher)
        around(script, "runInContext", {
          apply(run, self, given: unknown[]) {
            const holder = Reflect.apply(run, self, given);
            const key = "Object.<anonymous>";
            return isObject(holder) && key in holder
              ? { [key]: watching(holder[key] as Callable, watcher, given[0]) }
              : holder;
          },
        });
      return script;
    },
  });
}

/** Vitest runs each module as an async function, which defines getters on an object that it is given. */
function hookVitest(watcherOf: (file: string) => Watcher | undefined): void {
  around(vm, "runInThisContext", {
    apply(run, self, parameters: [string, vm.RunningScriptOptions & { filename?: string }]) {
      const body = Reflect.apply(run, self, parameters);
      const watcher =
        typeof body === "function" ? watcherOf(path.normalize(parameters[1]?.filename ?? "")) : undefined;
      const at = watcher
        ? (/\(([^)]*)\)/.exec(parameters[0])?.[1] ?? "").split(/\s*,\s*/).indexOf("__vite_ssr_exports__")
        : -1;
      if (watcher === undefined || at < 0) return body;
      return async (...given: unknown[]) => {
        const exports = given[at] as Record<string, unknown>;
        watcher.start();
        await (body as Callable)(...given);
        const real = Object.defineProperties({}, Object.getOwnPropertyDescriptors(exports));
        const front = watcher.finish(real) as Record<string, unknown>;
        for (const key of Object.keys(real)) Reflect.defineProperty(exports, key, { get: () => front[key] });
      };
    },
  });
}
