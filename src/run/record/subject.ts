// Stands in front of the recorded module's exports, and of the objects that they make.
import { types } from "node:util";
import type { Callable } from "../../core/callable";
import { attempt, classNameOf, isError, isObject, ownPrototypesOf } from "../../core/print/reflection";
import { isUsableName, nounFor } from "../../core/script/names";
import { call, type Expression } from "../../core/script/script";
import type { Collaborators } from "./collaborators";
import { usedIn, type Made } from "./stand-ins";
import type { Recorder } from "./recorder";
import { RecordedCall } from "./recorded-call";
import { isFixed, isPlain } from "./values";

/** How a script reaches a function: from the module, or from an object that it made. */
interface Route {
  readonly path: readonly string[];
  readonly owner?: Made;
  readonly loading?: RecordedCall;
}

/** After so many calls on one object, each later one is recorded as if the object were new. */
const MAX_HISTORY = 10;
const MAX_LINEAGE = 30;
const MAX_DEPTH = 3;

export class Subject {
  private readonly fronts = new WeakMap<object, object>();
  private readonly reals = new WeakMap<object, object>();
  private readonly patched = new WeakSet<object>();

  constructor(
    private readonly recorder: Recorder,
    private readonly collaborators: Collaborators,
  ) {}

  startLoading(): void {
    this.recorder.loading = new RecordedCall(0, "load");
  }

  finishLoading(exports: unknown, environment = process.env): unknown {
    const { recorder } = this;
    const loading = recorder.loading ?? new RecordedCall(0, "load");
    recorder.loading = undefined;
    loading.env = Object.fromEntries(recorder.job.variables.map((name) => [name, environment[name]]));
    const own = new RecordedCall(0, "load", loading);
    own.step = { value: call("load") };
    recorder.journal.touch(own);
    return this.inFrontOf(exports, { path: [], loading });
  }

  private inFrontOf(value: unknown, route: Route): unknown {
    if (!isObject(value) || this.reals.has(value) || !holdsCode(value, route.path.length)) return value;
    const known = this.fronts.get(value);
    if (known) return known;
    const prototype = isFunction(value) ? value.prototype : undefined;
    if (isObject(prototype)) this.collaborators.ownPrototypes.add(prototype);
    const front: object = new Proxy(value, {
      get: (_, key) => {
        const isInherited =
          key in (isFunction(value) ? Function : Object).prototype && !Object.hasOwn(value, key);
        const isGeneric =
          typeof key === "symbol" || isInherited || key === "prototype" || key.startsWith("_");
        return isGeneric || isFixed(value, key)
          ? value[key]
          : this.inFrontOf(value[key], { ...route, path: [...route.path, key] });
      },
      set: (_, key, given) => Reflect.set(value, key, this.realOf(given)),
      apply: (target, self, given: unknown[]) =>
        this.record(target, route, given, false, (all) =>
          Reflect.apply(target as unknown as Callable, this.realOf(self), all),
        ),
      construct: (target, given: unknown[], type) =>
        type === front
          ? (this.record(target, route, given, true, (all) =>
              Reflect.construct(target as unknown as Callable, all),
            ) as object)
          : (Reflect.construct(target as unknown as Callable, given, type) as object),
    });
    this.fronts.set(value, front);
    this.reals.set(front, value);
    return front;
  }

  private realOf(value: unknown): unknown {
    return (isObject(value) && this.reals.get(value)) || value;
  }

  private record(
    callee: object,
    route: Route,
    given: unknown[],
    isNew: boolean,
    proceed: (parameters: unknown[]) => unknown,
  ): unknown {
    const { recorder, collaborators } = this;
    const { journal } = recorder;
    if (recorder.recorded !== undefined || journal.isFull) return proceed(given);
    recorder.isStartingUp = false;
    const { owner, loading } = route;
    const path = owner ? [owner.maker.variable, ...route.path] : this.spelled(route.path);
    const recorded = new RecordedCall(
      ++journal.calls,
      (owner ? [owner.maker.noun, ...route.path] : path).join("."),
      loading,
    );
    if (owner) usedIn(recorded, owner.history.length < MAX_HISTORY ? owner : { ...owner, history: [] });
    recorded.parameters = parametersOf(callee);
    const watched = given.map((each, index) =>
      collaborators.watch(each, recorded.parameters[index] || `argument${index + 1}`, recorded),
    );
    const value: Expression = {
      kind: "call",
      path,
      isNew,
      items: watched.map(({ expression }) => expression),
    };
    recorded.step = { value };
    if (recorded.earlier.size > MAX_LINEAGE) {
      recorded.earlier.clear();
      recorded.problem = `it needs more than ${MAX_LINEAGE} earlier calls`;
    }
    if (owner && owner.history.length < MAX_HISTORY) owner.history.push(recorded);
    try {
      const result = recorder.inside(recorded, () => proceed(watched.map((each) => each.value)));
      const adopt = (made: unknown): unknown =>
        this.adopt(collaborators.realOf(made), recorded, value, made === collaborators.realOf(made));
      return types.isPromise(result) &&
        result.constructor.name === "Promise" &&
        Object.keys(result).length === 0
        ? result.then(adopt)
        : adopt(result);
    } finally {
      journal.touch(recorded);
    }
  }

  /** Calls on a result are recorded too. An object keeps its identity, so its methods are replaced where they lie. */
  private adopt(result: unknown, maker: RecordedCall, source: Expression, isOwn: boolean): unknown {
    const { made } = this.collaborators;
    if (
      !isOwn ||
      !isObject(result) ||
      made.has(result) ||
      this.fronts.has(result) ||
      !holdsCode(result, 1, 1)
    )
      return result;
    const owner = { maker, history: [] };
    maker.noun = nounFor(classNameOf(result), source);
    made.set(result, owner);
    if (typeof result === "function")
      return this.inFrontOf(result, { path: [], owner, loading: maker.loading });
    for (const holder of [result, ...ownPrototypesOf(result)])
      if (!this.patched.has(holder)) this.patchMethods(holder);
    return result;
  }

  private patchMethods(holder: object): void {
    this.patched.add(holder);
    for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      const method: unknown = field.value;
      if (
        typeof method !== "function" ||
        !field.writable ||
        key === "constructor" ||
        key.startsWith("_") ||
        this.reals.has(method)
      )
        continue;
      const value = new Proxy(method as Callable, {
        apply: (target, self: unknown, given: unknown[]) => {
          const proceed = (all: unknown[]): unknown => Reflect.apply(target, self, all);
          const owner =
            this.collaborators.made.get(holder) ??
            (isObject(self) ? this.collaborators.made.get(self) : undefined);
          return owner
            ? this.record(target, { path: [key], owner, loading: owner.maker.loading }, given, false, proceed)
            : proceed(given);
        },
      });
      Object.defineProperty(holder, key, { ...field, value });
    }
  }

  private spelled(path: readonly string[]): string[] {
    const { name } = this.recorder.job.subject;
    const [first, ...rest] = path;
    if (first === undefined || first === "default") return [name, ...rest];
    return isUsableName(first) && first !== name ? [...path] : ["subject", ...path];
  }
}

/** Data is handed on as it is. So is a class of errors, which callers compare by identity. */
function holdsCode(value: object, depth: number, maxDepth = MAX_DEPTH): boolean {
  if (depth > maxDepth || isError(value) || Array.isArray(value)) return false;
  if (typeof value === "function")
    return !(
      attempt(() => isError(Object.create(value.prototype as object)) || /Error$/.test(value.name)) === true
    );
  if (depth === 0) return true;
  if (!isPlain(value))
    return (
      ownPrototypesOf(value).length > 0 &&
      !(Symbol.toStringTag in value) &&
      !("_readableState" in value || "_writableState" in value)
    );
  return Object.values(Object.getOwnPropertyDescriptors(value)).some(
    (field) => typeof field.value === "function",
  );
}

function isFunction(value: unknown): boolean {
  return typeof value === "function";
}

const parameterNames = new WeakMap<object, string[]>();

/** Their names say what to call a collaborator, and which argument is a password. */
function parametersOf(callee: object): string[] {
  if (!parameterNames.has(callee)) {
    const text = Function.prototype.toString.call(callee).replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
    const heading = text.startsWith("class")
      ? /\bconstructor\s*\(([^)]*)/
      : /^(?:async\s*)?(\w+)\s*=>|\(([^)]*)/;
    const [, lone, several] = heading.exec(text) ?? [];
    const names = (lone ?? several ?? "").replace(/\{[^}]*\}|\[[^\]]*\]/g, "options").split(",");
    parameterNames.set(
      callee,
      names.map((name) => /[A-Za-z_$][\w$]*/.exec(name)?.[0] ?? ""),
    );
  }
  return parameterNames.get(callee) as string[];
}
