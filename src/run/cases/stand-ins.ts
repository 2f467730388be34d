// A cases file's imports need its mocks before it has run far enough to give them.
import type { Cases } from "../../core/cases";
import { messageOf, UserError } from "../../core/errors";
import { isPlainObject, type JsonInput } from "../../core/json-input";
import { isObject, spyNameOf } from "../../core/print/reflection";
import { spy } from "../calls/spy";

/**
 * So modules get stand-ins that lead to what an earlier load of the file gave, and that turn to this load's
 * once it has ended. A mock and `run` then share their variables and classes, as they seem to.
 */
export class StandIns {
  private made = new Map<string, unknown>();
  private readonly given = new Map<string, unknown>();
  private isLoading = true;

  /** Without a definition, every mock is a spy. */
  constructor(
    private definition?: Cases<unknown>,
    private readonly input: JsonInput = "null",
  ) {}

  readonly exportsOf = (specifier: string): unknown => {
    if (!this.given.has(specifier))
      this.given.set(
        specifier,
        this.leadingTo(() => this.make(specifier), true),
      );
    return this.given.get(specifier);
  };

  turnTo(definition: Cases<unknown>): void {
    [this.definition, this.made, this.isLoading] = [definition, new Map<string, unknown>(), false];
  }

  private make(specifier: string): unknown {
    const factory = this.definition?.mock?.[specifier];
    try {
      if (!this.made.has(specifier))
        this.made.set(specifier, factory ? factory(JSON.parse(this.input)) : spy(specifier));
    } catch (error) {
      throw new UserError(`the mock of "${specifier}" failed: ${messageOf(error)}`);
    }
    const exports = this.made.get(specifier);
    if (exports !== undefined && !(exports instanceof Promise)) return exports;
    throw new UserError(
      `the mock of "${specifier}" must return the module's exports, and not ${exports ? "a promise" : "undefined"}`,
    );
  }

  private leadingTo(current: () => unknown, isModule = false): unknown {
    const first = current();
    if ((typeof first !== "function" && !isPlainObject(first)) || Object.isFrozen(first)) return first;
    const now = (): Record<PropertyKey, unknown> => current() as Record<PropertyKey, unknown>;
    const isSpy = spyNameOf(first) !== undefined;
    const standIn: object = new Proxy(first, {
      get: (_, key) => {
        if (isModule && key === "__esModule") return isSpy || "default" in first;
        const isLent =
          this.isLoading && typeof key === "string" && key !== "prototype" && isObject(now()[key]);
        return isLent && Object.getOwnPropertyDescriptor(first, key)?.configurable !== false
          ? this.leadingTo(() => now()[key])
          : now()[key];
      },
      set: (_, key, value) => Reflect.set(now(), key, value),
      has: (_, key) => key in now() || (isModule && isSpy && key !== "then"),
      apply: (_, self, parameters): unknown => Reflect.apply(current() as () => unknown, self, parameters),
      construct: (_, parameters, type) =>
        Reflect.construct(
          current() as new () => object,
          parameters,
          type === standIn ? (current() as new () => object) : type,
        ) as object,
    });
    return standIn;
  }
}
