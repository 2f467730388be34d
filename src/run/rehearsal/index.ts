// Runs one of the project's own tests, to see what it sees. No assertion can fail: each prints the value that it was given.
import type { Callable } from "../../core/callable";
import { THREW, variantIn, type Twist } from "../../core/test-variant";
import type { Printout } from "../sandbox/printout";
import { Assertions } from "./assertions";
import { Onlooker } from "./onlooker";
import { Performance } from "./performance";
import { supertestFor } from "./requests";
import { TestTree } from "./test-tree";
import { twistedFunction, twistedReceiver, twistedValue } from "./twisted";

/** On the virtual clock. */
const PATIENCE_MS = 120_000;
const END = "end of the test";

/** What a rewritten test file calls. */
interface Kit {
  readonly globals: Record<string, unknown>;
  module(name: string): unknown;
  /** Notes the lines of the test that is about to be declared. */
  lines<Body>(first: number, last: number, body: Body): Body;
  at(place: string, value: unknown): unknown;
  callee(place: string, callee: Callable): Callable;
  receiver(place: string, name: string, receiver: unknown): unknown;
  times(place: string): number;
}

export class Rehearsal {
  private readonly trees = new Map<string, TestTree>();
  private readonly onlooker: Onlooker;
  private readonly assertions: Assertions;
  private twists: ReadonlyMap<string, Twist> = new Map();

  constructor(private readonly printout: () => Printout) {
    this.onlooker = new Onlooker(printout);
    this.assertions = new Assertions(this.onlooker);
  }

  /** A rewritten file calls this each time that it loads. */
  open(file: string): Kit {
    const [tree, { expect, assert, mocks }] = [new TestTree(), this.assertions];
    this.trees.set(file, tree);
    const globals = { ...tree.declarers, expect, jest: mocks, vi: mocks };
    const modules: Record<string, unknown> = {
      supertest: supertestFor(this.onlooker),
      expect,
      "expect.js": expect,
    };
    return {
      globals,
      module: (name) =>
        modules[name] ??
        (/assert|should/.test(name)
          ? assert
          : Object.assign(tree.declarerOfTests(), globals, {
              assert,
              should: () => assert,
              mock: mocks,
              plan: () => undefined,
            })),
      lines: (first, last, body) => tree.at({ first, last }, body),
      at: (place, value) => twistedValue(value, this.twists.get(place)),
      callee: (place, callee) => twistedFunction(callee, this.twists.get(place)),
      receiver: (place, name, receiver) => twistedReceiver(receiver, name, this.twists.get(place)),
      times: (place) => ({ "runs twice": 2, "is left out": 0 })[this.twists.get(place)?.kind as string] ?? 1,
    };
  }

  async play(steps: readonly string[], load: (file: string) => Promise<unknown>): Promise<string> {
    if (steps.length === 0) return END;
    const [{ file, line, twists }, printout, { onlooker }] = [variantIn(steps), this.printout(), this];
    printout.onLog = () => undefined;
    printout.onUncaught = (error) => onlooker.sawFailure("uncaught", error);
    onlooker.startAfresh();
    try {
      await load(file);
      this.twists = twists;
      await withoutFrames(async () => {
        const tree = this.trees.get(file);
        for (const { title, parts } of tree?.testsAt(line) ?? []) {
          const performance = new Performance(
            onlooker,
            this.assertions,
            () => tree?.isDeclaringAt(line) === true,
          );
          printout.printLine(`test: ${title}`);
          for (const part of parts) await inTime(performance.finished(part).then(() => onlooker.settled()));
          onlooker.end();
        }
      });
    } catch (error) {
      onlooker.sawFailure(THREW, error);
    } finally {
      this.twists = new Map();
      onlooker.end();
    }
    return END;
  }
}

/** Any refactor moves a stack's frames, and with them whatever is made from one, such as a page's length or tag. */
async function withoutFrames(work: () => Promise<void>): Promise<void> {
  const { prepareStackTrace } = Error as { prepareStackTrace: unknown };
  Error.prepareStackTrace = (error) => `${Error.prototype.toString.call(error)}\n    at …`;
  try {
    await work();
  } finally {
    Object.assign(Error, { prepareStackTrace });
  }
}

function inTime(work: Promise<unknown>): Promise<unknown> {
  let timer: NodeJS.Timeout;
  const late = new Promise(
    (_, reject) => (timer = setTimeout(reject, PATIENCE_MS, new Error("it never ended"))),
  );
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
