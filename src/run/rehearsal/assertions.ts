// Stand-ins for `expect`, `should`, `assert` and mock functions.
import type { Callable } from "../../core/callable";
import { attempt, Thrown } from "../../core/print/reflection";
import { MockFunctions } from "./mock-functions";
import type { Onlooker } from "./onlooker";

const CALLS_IT = /throw|reject/i;
const READS_A_FIELD = /^(?:toHave)?property$/i;

export class Assertions {
  private readonly functions: MockFunctions;

  constructor(private readonly onlooker: Onlooker) {
    this.functions = new MockFunctions(onlooker);
  }

  readonly expect = anyWords(([name], [actual]) => (name === undefined ? this.about(actual) : undefined));

  readonly assert = anyWords((words, [actual]) => {
    if (words.some((word) => CALLS_IT.test(word))) this.call(actual);
    else this.onlooker.saw("it saw", actual);
  });

  readonly mocks = anyWords(([name], parameters) => {
    if (name === "fn") return this.functions.fn(parameters[0] as Callable | undefined);
    const isSpy = name === "spyOn" || name === "method";
    return isSpy ? this.functions.spyOn(...(parameters as Parameters<MockFunctions["spyOn"]>)) : undefined;
  });

  private about(actual: unknown): unknown {
    const calls = typeof actual === "function" && this.functions.callsOfSpies.get(actual);
    if (calls) this.onlooker.saw("a spy was called with", calls);
    else if (typeof actual !== "function") this.onlooker.saw("it saw", actual);
    const rest: unknown = anyWords((words, [key]) => {
      const last = words.at(-1) ?? "";
      if (CALLS_IT.test(last)) this.call(actual);
      if (READS_A_FIELD.test(last))
        this.onlooker.saw(`its ${String(key)} is`, Reflect.get(Object(actual) as object, String(key)));
      return rest;
    });
    return rest;
  }

  private call(action: unknown): void {
    const result = typeof action === "function" ? attempt(action as Callable) : action;
    if (result instanceof Thrown) this.onlooker.sawFailure("a call threw", result.error);
    else this.onlooker.saw("a call gave", result);
  }
}

/** Takes any chain of names, such as `.not.to.equal`, and tells of the call at its end. */
function anyWords(
  onCall: (words: string[], parameters: unknown[]) => unknown,
  words: string[] = [],
): unknown {
  return new Proxy(() => undefined, {
    get: (_, key) =>
      typeof key === "symbol" || key === "then" ? undefined : anyWords(onCall, [...words, key]),
    apply: (_, __, parameters: unknown[]) => onCall(words, parameters),
  });
}
