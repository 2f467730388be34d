// Watches what the module asks of the objects around it. Each call goes through to the real one, with the real arguments.
import { promisify, types } from "node:util";
import type { Callable } from "../../core/callable";
import { attempt, classNameOf, isObject } from "../../core/print/reflection";
import { functionsIn } from "../../core/script/replies";
import { call, callback, construct, list, scalar, type Expression } from "../../core/script/script";
import { fieldName } from "../../core/script/spell";
import { Callbacks, type Watched } from "./callbacks";
import { argumentsOf } from "./given";
import type { Recorder } from "./recorder";
import { isSpyNamed, standInFor, usedIn, type Made } from "./stand-ins";
import { MAX_ANSWERS, type Answer, type RecordedCall } from "./recorded-call";
import { expressionOf, isFixed, isPlain, TooLarge } from "./values";

const PENDING = construct("Promise", callback(scalar(undefined)));
/** Code that reads another object's private fields fails on a proxy. */
const READS_PRIVATE_FIELDS = /(?<!\bthis)\.#\w|#\w+ in /;

export class Collaborators {
  readonly made = new WeakMap<object, Made>();
  /** The prototypes of the module's own classes. */
  readonly ownPrototypes = new WeakSet<object>();
  private readonly proxies = new WeakMap<object, { proxy: object; name: string }>();
  private readonly reals = new WeakMap<object, object>();
  private readonly callbacks: Callbacks;

  constructor(private readonly recorder: Recorder) {
    this.callbacks = new Callbacks(recorder, this);
  }

  realOf(value: unknown): unknown {
    return (isObject(value) && this.reals.get(value)) || value;
  }

  watch(given: unknown, name: string, recorded: RecordedCall | undefined, answer?: Answer): Watched {
    const value = this.realOf(given);
    const refuse = (reason: string): Watched => {
      if (recorded) recorded.problem ??= reason;
      return { value, expression: scalar(undefined) };
    };
    const made = isObject(value) ? this.made.get(value) : undefined;
    if (made && recorded) return { value, expression: usedIn(recorded, made) };
    try {
      const expression = expressionOf(value);
      if (expression) return { value, expression };
    } catch (error) {
      return refuse(error instanceof TooLarge ? `${name} is too large` : `${name} cannot be read`);
    }
    if (!isObject(value)) return refuse(`${name} is a symbol`);
    if (types.isPromise(value) && Object.keys(value).length === 0)
      return this.watchPromise(value, name, recorded, answer);
    if (this.mustStayAsItIs(value)) return refuse(`${name} is an instance of ${classNameOf(value)}`);
    const own = this.proxyFor(value, name);
    if (Array.isArray(value))
      return {
        value: own.proxy,
        expression: list(value.map((item) => this.watch(item, `${own.name}[]`, recorded).expression)),
      };
    return {
      value: own.proxy,
      expression:
        typeof value === "function" ? call("spy", scalar(own.name)) : standInFor(value, own.name, recorded),
    };
  }

  /** A module's exports are watched even if they are data, since a replay has no other way to get them. */
  watchModule(exports: unknown, name: string): unknown {
    this.recorder.isStartingUp = true;
    return isObject(exports) ? this.proxyFor(exports, name).proxy : exports;
  }

  private mustStayAsItIs(value: object): boolean {
    if (typeof value === "function" || Array.isArray(value) || isPlain(value)) return false;
    const type = attempt(() => value.constructor) as object | undefined;
    if (typeof type !== "function") return false;
    const isBuiltIn =
      Reflect.get(globalThis, type.name) !== undefined &&
      !types.isMap(value) &&
      /^[A-Z]/.test(type.name) &&
      Symbol.toStringTag in value;
    return (
      isBuiltIn ||
      this.ownPrototypes.has(type.prototype as object) ||
      READS_PRIVATE_FIELDS.test(Function.prototype.toString.call(type))
    );
  }

  private watchPromise(
    promise: Promise<unknown>,
    name: string,
    recorded: RecordedCall | undefined,
    answer?: Answer,
  ): Watched {
    const expression = { ...PENDING };
    const settle = (way: string, result: unknown): unknown => {
      const watched = this.watch(result, name, recorded);
      Object.assign(expression, call(way, watched.expression));
      if (recorded) this.recorder.stopWaiting(recorded, answer);
      return watched.value;
    };
    recorded?.startWaiting();
    const value = promise.then(
      (result) => settle("Promise.resolve", result),
      (error: unknown) => {
        throw settle("Promise.reject", error);
      },
    );
    return { value, expression };
  }

  private proxyFor(real: object, name: string): { proxy: object; name: string } {
    const known = this.proxies.get(real);
    // One method serves many objects, and must go by each one's name.
    if (known && (known.name === name || typeof real !== "function" || !/[.(]/.test(name))) return known;
    // A proxy must give the very function that its target has there, and that one would go unrecorded.
    const target = Object.hasOwn(real, promisify.custom) ? (real as Callable).bind(undefined) : real;
    const proxy: object = new Proxy(target, {
      get: (_, key) => this.read(real, name, key),
      set: (_, key, value) => {
        this.recorder.recorded?.meets(real, key);
        return Reflect.set(real, key, this.realOf(value));
      },
      apply: (_, self, given: unknown[]) =>
        this.call(name, given, (all) => Reflect.apply(real as Callable, this.realOf(self), all)),
      construct: (_, given: unknown[], type) =>
        this.call(name, given, (all) =>
          Reflect.construct(real as Callable, all, this.realOf(type) as Callable),
        ) as object,
    });
    this.reals.set(proxy, real);
    return this.proxies.set(real, { proxy, name }).get(real) as { proxy: object; name: string };
  }

  private read(real: object, owner: string, key: string | symbol): unknown {
    const { recorded } = this.recorder;
    const value = this.recorder.outside(recorded, undefined, (): unknown => Reflect.get(real, key));
    if (Array.isArray(real))
      return typeof value === "function" ? value : this.watch(value, `${owner}[]`, undefined).value;
    if (key === promisify.custom && typeof value === "function")
      return promisify(this.proxyFor(withCallback(value as Callable), owner).proxy as Callable);
    if (typeof key === "symbol") {
      if (recorded && value && /iterator/i.test(key.description ?? ""))
        recorded.problem ??= `${owner} is read as a stream or an iterator`;
      return typeof value === "function" && !isFixed(real, key) ? (value as Callable).bind(real) : value;
    }
    const isGeneric =
      key === "prototype" ||
      key === "constructor" ||
      key === "__esModule" ||
      (typeof real === "function" &&
        key in Function.prototype &&
        (typeof value !== "function" || !Object.hasOwn(real, key)));
    if (isGeneric || (recorded === undefined && typeof value !== "function" && !isObject(value)))
      return value;
    const name = fieldName(owner, key);
    const isNew = recorded?.meets(real, key) === true && !(key === "then" && value === undefined);
    const watched =
      typeof value === "function" ? undefined : this.watch(value, name, isNew ? recorded : undefined);
    if (isNew && watched && !isSpyNamed(name, watched.expression))
      this.note(recorded, name, watched.expression);
    const result = watched ? watched.value : this.proxyFor(this.realOf(value) as object, name).proxy;
    if (!isFixed(real, key) || result === value) return result;
    if (recorded) recorded.problem ??= `${owner} is frozen`;
    return value;
  }

  private call(
    callee: string,
    given: readonly unknown[],
    proceed: (parameters: unknown[]) => unknown,
  ): unknown {
    const { recorder } = this;
    const { recorded } = recorder;
    const name = `${callee}()`;
    if (recorded === undefined) {
      const result = proceed(given.map((each) => this.realOf(each)));
      return recorder.isStartingUp && !recorder.context && !types.isPromise(result)
        ? this.watch(result, name, recorded).value
        : result;
    }
    const answer = this.note(
      recorded,
      name,
      scalar(undefined),
      typeof given[0] === "string" ? given[0] : undefined,
    );
    answer.given = argumentsOf(given);
    recorder.journal.noticeSent(given);
    const functions: unknown[] = functionsIn(given);
    const parameters = given.map((each) =>
      functions.includes(each) ? this.callbacks.lend(each as Callable, callee, recorded) : this.realOf(each),
    );
    this.callbacks.answering.add(answer);
    try {
      const watched = this.watch(
        recorder.outside(recorded, answer, () => proceed(parameters)),
        name,
        recorded,
        answer,
      );
      answer.value = watched.expression;
      return watched.value;
    } catch (error) {
      answer.value = call("fail", this.watch(error, "error", recorded).expression);
      throw error;
    } finally {
      this.callbacks.answering.delete(answer);
    }
  }

  private note(recorded: RecordedCall, name: string, value: Expression, about?: string): Answer {
    const answer = recorded.answer(name, value, about);
    if (recorded.answers.length > MAX_ANSWERS) {
      recorded.problem ??= `it asks its collaborators more than ${MAX_ANSWERS} things`;
      recorded.answers.pop();
    }
    this.recorder.journal.touch(recorded);
    return answer;
  }
}

/** A replay has a spy there, which `promisify` gives a callback. So the call is recorded as one that took a callback. */
function withCallback(promising: Callable): Callable {
  return (...parameters) => {
    const done = parameters.pop() as Callable;
    (promising(...parameters) as Promise<unknown>).then((result) => done(null, result), done);
  };
}
