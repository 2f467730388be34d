// Gives a script's expressions their values.
import type { Callable } from "../../core/callable";
import { UserError } from "../../core/errors";
import { attempt, isObject } from "../../core/print/reflection";
import { GLOBALS, isHelper, isLaterHelper, type Call, type Expression } from "../../core/script/script";
import { spell } from "../../core/script/spell";
import { running } from "../running";
import type { LoadedCode } from "./loaded-code";
import { askEach } from "./questions";
import { spy } from "./spy";
import { errorOf, standIn } from "./stand-in";

type Scope = ReadonlyMap<string, unknown>;

const MAX_LISTED = 100_000;

interface Listeners {
  readonly onCallback: (callback: object, parameters: readonly unknown[]) => void;
  /** May put something in a new record's place. */
  readonly onRecord: (record: object, source: Expression) => object;
  /** The script has a function in hand that it did not make, and may pass it on. */
  readonly onFunction: (value: object) => void;
  readonly load: () => void;
  /** The script has made a function. */
  readonly onMade?: (callback: object) => void;
  /** A field has been read that its owner lacks. */
  readonly onMissing?: (owner: object, path: readonly string[]) => void;
}

/** A script names something that is not there. Version 2 masters hold this class's name and messages. */
export class NoSuchName extends Error {
  readonly #kind: NameKind;

  constructor(message: string, kind: NameKind) {
    super(message);
    this.#kind = kind;
  }

  static kindOf(error: NoSuchName): NameKind {
    return error.#kind;
  }
}

/** An export, a method or a part of a page, or anything sought in a result that is null or undefined. */
type NameKind = "export" | "member" | "in nothing";

/** Each of these makes code of a string. */
// prettier-ignore
const COMPILERS: unknown[] = [function () {}, async function () {}, function* () {}, async function* () {}].map((each) => each.constructor);

export class Interpreter {
  readonly variables = new Map<string, unknown>();
  private readonly exportNames = new Map<unknown, string | undefined>();

  constructor(
    private readonly subject: unknown,
    readonly name: string,
    private readonly code: LoadedCode,
    private readonly listeners: Listeners,
    private readonly uses: Readonly<Record<string, unknown>> = {},
  ) {}

  /** The default export if there is one, or else the module. */
  get main(): unknown {
    return isObject(this.subject) && typeof this.subject !== "function" && "default" in this.subject
      ? this.subject.default
      : this.subject;
  }

  /** A module with only a default export offers what that does. */
  get offered(): unknown {
    return isObject(this.subject) && Object.keys(this.subject).join() === "default"
      ? this.main
      : this.subject;
  }

  /** The name under which the module offers a class to its callers, if it does. */
  exportOf(className: string, type: unknown): string | undefined {
    const owners = [this.subject, this.main].filter(isObject);
    const isIt = (key: string): boolean => owners.some((owner) => attempt(() => owner[key]) === type);
    if (isIt(className)) return className;
    if (!this.exportNames.has(type)) this.exportNames.set(type, owners.flatMap(Object.keys).find(isIt));
    return this.exportNames.get(type);
  }

  evaluate(expression: Expression, scope: Scope = this.variables): unknown {
    switch (expression.kind) {
      case "scalar":
        return expression.value;
      case "pattern":
        return new RegExp(expression.source, expression.flags);
      case "name": {
        const { owner, value } = this.find(expression.path, scope);
        if (value === undefined && isObject(owner) && !((expression.path.at(-1) ?? "") in owner))
          this.listeners.onMissing?.(owner, expression.path);
        return this.inHand(value);
      }
      case "list":
        return expression.items.map((item) => this.evaluate(item, scope));
      case "record":
        return this.listeners.onRecord(
          Object.fromEntries(expression.fields.map(([key, value]) => [key, this.evaluate(value, scope)])),
          expression,
        );
      case "call":
        return this.inHand(this.call(expression, this.parametersOf(expression, scope), scope));
      case "callback": {
        const quietly = this.functionOf(expression, scope);
        const callback = (...parameters: unknown[]): unknown => {
          this.listeners.onCallback(callback, parameters);
          return quietly(...parameters);
        };
        this.listeners.onMade?.(callback);
        // Its own source text is ours, and would change with our releases.
        return Object.defineProperty(callback, "toString", { value: () => spell(expression) });
      }
    }
  }

  /** The calls of a function that is given to `askEach` or `listOf` are none of the code's doing, and are not shown. */
  parametersOf({ path, items }: Call, scope: Scope = this.variables): unknown[] {
    const isOurs = isLaterHelper(path[0]);
    return items.map((item) =>
      isOurs && item.kind === "callback" ? this.functionOf(item, scope) : this.evaluate(item, scope),
    );
  }

  call({ path, isNew }: Call, parameters: unknown[], scope: Scope = this.variables): unknown {
    const { owner, value } = this.find(path, scope);
    if (typeof unlessCompiler(value) !== "function")
      throw new NoSuchName(
        `${path.join(".")} cannot be called`,
        scope.has(path[0] ?? "") ? "member" : "export",
      );
    return isNew
      ? Reflect.construct(value as Callable, parameters)
      : Reflect.apply(value as Callable, owner, parameters);
  }

  /** Gives the value back, as an assignment does. */
  assign(path: readonly string[], value: unknown): unknown {
    const [first = "", ...keys] = path;
    if (keys.length === 0) this.variables.set(first, value);
    else
      (this.find(path.slice(0, -1), this.variables).value as Record<string, unknown>)[keys.at(-1) as string] =
        value;
    return value;
  }

  private functionOf({ parameters, body }: Expression & { kind: "callback" }, scope: Scope): Callable {
    return (...given) =>
      this.evaluate(body, new Map([...scope, ...parameters.map((name, at) => [name, given[at]] as const)]));
  }

  private helpers(): Partial<Record<string, unknown>> {
    const prototypeOf = (className: string): object | undefined => this.code.prototypeOf(className);
    return {
      spy,
      load: this.listeners.load,
      wait: (ms: number) => new Promise((resolve) => setTimeout(resolve, ms)),
      // The seed is taken before the module loads.
      seedRandom: () => undefined,
      fail(error: unknown): never {
        throw typeof error === "string" ? new Error(error) : error;
      },
      standIn: standIn.bind(undefined, prototypeOf),
      errorOf: errorOf.bind(undefined, prototypeOf),
      askEach,
      listOf: (count: number, itemAt = (place: number): unknown => place) =>
        Array.from({ length: Math.min(count, MAX_LISTED) }, (_, index) => itemAt(index + 1)),
      setClock: (instant: string) => running("setClock()").setClock(instant),
    };
  }

  private inHand(value: unknown): unknown {
    if (typeof unlessCompiler(value) === "function") this.listeners.onFunction(value as object);
    return value;
  }

  private find([first = "", ...keys]: readonly string[], scope: Scope): { owner?: unknown; value: unknown } {
    return keys.reduce(
      ({ value: owner }, key) => {
        if (owner == null) throw new NoSuchName(`there is no ${key} in ${owner}`, "in nothing");
        if (key === "constructor" || key === "__proto__") throw new UserError(`a script may not use ${key}`);
        return { owner, value: unlessCompiler((owner as Record<string, unknown>)[key]) };
      },
      this.root(first, scope),
    );
  }

  private root(name: string, scope: Scope): { owner?: unknown; value: unknown } {
    const { subject } = this;
    if (scope.has(name)) return { value: scope.get(name) };
    if (name === this.name) return { value: this.main };
    if (name === "subject") return { value: subject };
    const helper = isHelper(name) && !isLaterHelper(name) ? this.helpers()[name] : undefined;
    if (helper !== undefined) return { value: helper };
    if (Object.hasOwn(this.uses, name)) return { value: this.uses[name] };
    for (const owner of [subject, this.main])
      if (isObject(owner) && name in owner && !(name in Object.prototype))
        return { owner, value: owner[name] };
    if (isLaterHelper(name)) return { value: this.helpers()[name] };
    if (GLOBALS.test(name) && name in globalThis) return { value: Reflect.get(globalThis, name) };
    throw new NoSuchName(`there is no ${name}`, "export");
  }
}

function unlessCompiler(value: unknown): unknown {
  if (typeof value === "function" && COMPILERS.includes(value))
    throw new UserError("a script may not use Function");
  return value;
}
