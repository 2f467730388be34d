// The tests that one file declares, in the words of Mocha, Jest, Vitest, AVA, tape, tap or node:test.
import type { Callable } from "../../core/callable";

interface Test {
  readonly title: string;
  /** Its hooks and its body, in their order. */
  readonly parts: readonly Callable[];
}

interface Group {
  readonly title: string;
  readonly before: Callable[];
  readonly after: Callable[];
}

interface Lines {
  readonly first: number;
  readonly last: number;
}

type Declare = (title: string, body: Callable) => void;

/** A loop or a table may declare hundreds on one line. */
const MAX_ON_A_LINE = 40;

export class TestTree {
  private groups: readonly Group[] = [{ title: "", before: [], after: [] }];
  private readonly tests: { lines: Lines; title: string; body: Callable; groups: readonly Group[] }[] = [];
  private lines: Lines = { first: 1, last: 0 };

  get declarers(): Record<string, unknown> {
    const describe = declarer((title, body) => {
      const outer = this.groups;
      this.groups = [...outer, { title, before: [], after: [] }];
      body.call({ timeout: () => undefined });
      this.groups = outer;
    });
    const hook =
      (when: "before" | "after") =>
      (...given: unknown[]) =>
        this.groups.at(-1)?.[when].push(given.find((each) => typeof each === "function") as Callable);
    const [test, before, after] = [this.declarerOfTests(), hook("before"), hook("after")];
    return {
      ...{ describe, context: describe, suite: describe, it: test, test },
      ...{ before, beforeAll: before, beforeEach: before, after, afterAll: after, afterEach: after },
    };
  }

  declarerOfTests(): Callable {
    return declarer((title, body) =>
      this.tests.push({ lines: this.lines, title, body, groups: this.groups }),
    );
  }

  at<Body>(lines: Lines, body: Body): Body {
    this.lines = lines;
    return body;
  }

  isDeclaringAt(line: number): boolean {
    return isAmong(line, this.lines);
  }

  /** A subtest is reached through the test around it. */
  testsAt(line: number): Test[] {
    const own = this.tests.filter(({ lines }) => isAmong(line, lines)).slice(0, MAX_ON_A_LINE);
    return own.map(({ title, body, groups }) => ({
      title: [...groups.map((group) => group.title), title].join(" ").trim(),
      parts: [
        ...groups.flatMap(({ before }) => before),
        body,
        ...groups.toReversed().flatMap(({ after }) => after),
      ],
    }));
  }
}

function isAmong(line: number, { first, last }: Lines): boolean {
  return first <= line && line <= last;
}

/** With the forms that the runners share: `only`, `skip` and `each`. */
function declarer(declare: Declare): Callable {
  const plain = (title: unknown, ...rest: unknown[]): void => {
    const body = rest.find((each) => typeof each === "function");
    if (body) declare(String(title), body as Callable);
  };
  const each = (rows: unknown[]) => (title: string, body: Callable) =>
    rows.forEach((row) => plain(title, () => body(...(Array.isArray(row) ? (row as unknown[]) : [row]))));
  const none = (): void => undefined;
  return Object.assign(plain, {
    only: plain,
    concurrent: plain,
    serial: plain,
    each,
    skip: none,
    todo: none,
  });
}
