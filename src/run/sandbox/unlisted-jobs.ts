// Work in the background that Node does not list among its open resources. A virtual clock must not run ahead of it.
import { AsyncResource, createHook } from "node:async_hooks";
import crypto from "node:crypto";
import fs from "node:fs";
import zlib from "node:zlib";
import type { Callable } from "../../core/callable";
import { isObject } from "../../core/print/reflection";
import type { Patches } from "./patches";
import { hostRealm, realElapsed } from "./realm";

/** What has not ended by then is taken for a listener, or for a stream that nobody reads. */
const MAX_JOB_MS = 3000;
/** Node's own kinds of resource, which are in capitals or are one of these. */
const NODES_OWN = /^(?:[A-Z\d_]+|Timeout|Immediate|TickObject|Microtask)$/;

export class UnlistedJobs {
  private readonly files = new Map<unknown, number>();
  private readonly computations = new Map<unknown, number>();

  constructor(patches: Patches) {
    const watch = (holder: object, names: readonly string[], jobs: Map<unknown, number>): void => {
      for (const name of names)
        patches.wrap(
          holder,
          name,
          (original) => new Proxy(original, { apply: (...call) => counting(jobs, ...call) }),
        );
    };
    // Node 26 reads or writes a whole file in one job.
    for (const holder of [fs, fs.promises])
      watch(holder, ["readFile", "writeFile", "appendFile"], this.files);
    const subtle = Object.getPrototypeOf(crypto.subtle) as object;
    const zlibBase = Object.getPrototypeOf(Object.getPrototypeOf(zlib.Gzip.prototype)) as object;
    const slow = Object.keys(crypto).filter((name) => `${name}Sync` in crypto);
    watch(crypto, [...slow, "randomBytes", "randomInt", "sign", "verify"], this.computations);
    watch(subtle, Object.keys(subtle), this.computations);
    watch(zlibBase, ["_transform"], this.computations);
    watch(Reflect.get(hostRealm, "WebAssembly") as object, ["compile", "instantiate"], this.computations);
    // The hook slows every promise, so it is only for code that has loaded an addon.
    const addons = createHook({
      init: (id, kind, _trigger, resource) => {
        if (!NODES_OWN.test(kind) && !(resource instanceof AsyncResource))
          this.computations.set(id, realElapsed());
      },
      after: (id) => this.computations.delete(id),
    });
    patches.wrap(hostRealm.process, "dlopen", (open) => (...parameters) => {
      addons.enable();
      return Reflect.apply(open, process, parameters);
    });
  }

  get countOfFiles(): number {
    return this.files.size;
  }

  get isComputing(): boolean {
    for (const [job, started] of this.computations)
      if (realElapsed() - started > MAX_JOB_MS) this.computations.delete(job);
    return this.computations.size > 0;
  }
}

/** A job ends when it calls back, or when its promise settles. */
function counting(
  jobs: Map<unknown, number>,
  start: Callable,
  self: unknown,
  parameters: unknown[],
): unknown {
  const [job, callback] = [{}, parameters.at(-1)];
  const end = (): boolean => jobs.delete(job);
  const callBack = function (this: unknown, ...results: unknown[]): unknown {
    end();
    return Reflect.apply(callback as Callable, this, results);
  };
  const callsBack = typeof callback === "function";
  jobs.set(job, realElapsed());
  try {
    const result = Reflect.apply(start, self, callsBack ? parameters.with(-1, callBack) : parameters);
    if (isObject(result) && typeof result.then === "function") return Promise.resolve(result).finally(end);
    if (!callsBack) end();
    return result;
  } catch (error) {
    end();
    throw error;
  }
}
