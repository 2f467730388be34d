import { call, callback, construct, list, named, scalar, type Expression } from "../../core/script/script";
import type { Chance } from "../chance";

const DATES = [
  "2024-02-29T12:30:45Z",
  "2000-01-01",
  "1999-12-31T23:59:59Z",
  "2021-07-04T08:05:00Z",
  "invalid",
];

interface Parts {
  /** How many items a collection has. */
  readonly count: number;
  readonly pick: <Item>(items: readonly Item[]) => Item | undefined;
  readonly text: () => string;
}

const PATTERNS = ["a", "[,;]", "\\d+", "s$", "(.)"];
const FLAGS = ["", "g", "i"];
const BYTES = Array.from({ length: 256 }, (_, index) => (index * 37 + 65) % 256);

/** An object of one of the language's own classes, if that is what `name` is. */
export function builtIn(
  name: string,
  { count, pick, text }: Parts,
  parameter: (index: number) => Expression,
): Expression | undefined {
  const some = (make: () => Expression): Expression => list(Array.from({ length: count }, make));
  const makers: Partial<Record<string, () => Expression>> = {
    Date: () => construct("Date", scalar(pick(DATES))),
    RegExp: () => ({
      kind: "pattern",
      source: pick(PATTERNS) ?? "",
      flags: pick(FLAGS) ?? "",
    }),
    Buffer: () => call("Buffer.from", scalar(text())),
    Uint8Array: () =>
      construct(
        "Uint8Array",
        some(() => scalar(pick(BYTES))),
      ),
    Map: () =>
      construct(
        "Map",
        some(() => list([parameter(0), parameter(1)])),
      ),
    Set: () =>
      construct(
        "Set",
        some(() => parameter(0)),
      ),
    Error: () => construct("Error", scalar("no")),
    Promise: () => call("Promise.resolve", parameter(0)),
    URL: () => construct("URL", scalar("https://example.com/a?b=1")),
  };
  return makers[name]?.();
}

/** A function that returns, fails or waits. `any` makes a value for it to give. */
export function someFunction(chance: Chance, any: () => Expression): Expression | undefined {
  const waiting = (): Expression =>
    chance.one(
      call("Promise.resolve", any()),
      call("Promise.reject", construct("Error", scalar("no"))),
      call("wait", scalar(100)),
    );
  return chance.among(
    [3, () => callback(scalar(undefined))],
    [3, () => callback(any())],
    [2, () => callback(named("x"), ["x"])],
    [1, () => callback(named("y"), ["x", "y"])],
    [1, () => callback(scalar(chance.is(0.5)))],
    [1, () => callback(call("fail", scalar("no")))],
    [1, () => callback(waiting())],
  );
}
