// One of the project's own tests, with some small changes. As an input it is a list of strings: the test's file and line, then each change.
import type { JsonInput } from "./json-input";

export type Literal = string | number | boolean;

/** What becomes of a value, a call or a statement. */
export type Twist =
  | { readonly kind: "is"; readonly value: Literal }
  | { readonly kind: "has only" | "lacks" | "calls"; readonly value: string }
  | { readonly kind: "is given"; readonly value: readonly Literal[] }
  | { readonly kind: "is in a list" | "runs twice" | "is left out"; readonly value?: undefined };

export interface TestVariant {
  /** From the project's root. */
  readonly file: string;
  readonly line: number;
  /** By place, such as `17:21`. */
  readonly twists: ReadonlyMap<string, Twist>;
}

/** What a rehearsal says before the error that ended a test, or the loading of its file. */
export const THREW = "it threw";
/** The modules that a rehearsal answers for. */
export const TEST_LIBRARY =
  /^(?:vitest|@jest\/globals|node:test|mocha|ava|tape?|chai|should|expect(?:\.js)?|supertest|(?:node:)?assert(?:\/strict)?)$/;
// prettier-ignore
export const TEST_GLOBALS = [
  "describe", "context", "suite", "it", "test", "before", "beforeAll", "beforeEach", "after", "afterAll", "afterEach",
  "expect", "jest", "vi",
];

const TWIST = /^(\d+:\d+) (is in a list|is left out|is given|runs twice|has only|lacks|calls|is)(?: (.*))?$/s;

/** Among the values that a call is given, `"$1"` stands for the first argument that the test wrote. */
export function ownArgument(index: number): string {
  return `$${index + 1}`;
}

export function argumentsFor(given: readonly Literal[], own: readonly unknown[]): unknown[] {
  return given.map((value) => {
    const index = own.findIndex((_, at) => ownArgument(at) === value);
    return index === -1 ? value : own[index];
  });
}

export function inputOfVariant({ file, line, twists }: TestVariant): JsonInput {
  const changes = Array.from(twists, ([place, { kind, value }]) =>
    [place, kind, ...(value === undefined ? [] : [JSON.stringify(value)])].join(" "),
  );
  return JSON.stringify([`${file}:${line}`, ...changes.sort()]);
}

export function variantIn([test = "", ...changes]: readonly string[]): TestVariant {
  const twists = changes.map((change) => {
    const [, place = "", kind, value] = TWIST.exec(change) ?? [];
    return [place, { kind, value: value && (JSON.parse(value) as unknown) } as Twist] as const;
  });
  const colon = test.lastIndexOf(":");
  return { file: test.slice(0, colon), line: Number(test.slice(colon + 1)), twists: new Map(twists) };
}
