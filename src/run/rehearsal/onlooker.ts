// Prints what a test sees, but for the insides of objects, which a refactor may rearrange.
import { types } from "node:util";
import { isPlainObject } from "../../core/json-input";
import { attempt, isError, isObject } from "../../core/print/reflection";
import { runningIfAny } from "../running";
import type { Printout } from "../sandbox/printout";
import { scrubPaths } from "../scrub-paths";

const MAX_DEPTH = 5;
const QUOTED_BY_NODE = /(?<=Received type string \()(?:'|&#39;)(.*?)(\.{3})?(?:'|&#39;)(\.{3})?(?=\))/g;

export class Onlooker {
  private pending: Promise<unknown>[] = [];
  private readonly undoings: (() => unknown)[] = [];

  constructor(private readonly printout: () => Printout) {}

  readonly show = (value: unknown): string => this.printout().show(outline(value, MAX_DEPTH));

  startAfresh(): void {
    this.pending = [];
  }

  say(line: string): void {
    this.printout().printLine(scrubPaths(withoutCutPaths(line)));
  }

  saw(label: string, value: unknown): void {
    if (!types.isPromise(value)) return this.say(`${label} ${this.show(value)}`);
    this.waitFor(
      value.then(
        (result) => this.saw(`${label} a promise of`, result),
        (error: unknown) => this.sawFailure(`${label} a rejection with`, error),
      ),
    );
  }

  sawFailure(label: string, error: unknown): void {
    this.say(`${label} ${isError(error) ? `${error.name}: ${error.message}` : this.show(error)}`);
  }

  /** A test is not over until this has settled. */
  waitFor(work: Promise<unknown>): void {
    this.pending.push(work);
  }

  atEnd(undo: () => unknown): void {
    this.undoings.unshift(undo);
  }

  /** The next test shares the modules, and must not meet this one's spies. */
  end(): void {
    for (const undo of this.undoings.splice(0)) attempt(undo);
  }

  async settled(): Promise<void> {
    while (this.pending.length > 0) await this.pending.shift();
  }
}

/** Node cuts the argument that it quotes to a fixed length, and the two sides' folders differ in theirs. */
function withoutCutPaths(line: string): string {
  const root = runningIfAny()?.root ?? process.cwd();
  return line.replace(QUOTED_BY_NODE, (quoted, escaped: string, ...dots: unknown[]) => {
    const text = escaped.replaceAll("\\\\", "\\");
    return text.startsWith(root) || (dots.includes("...") && root.startsWith(text)) ? "<a path>" : quoted;
  });
}

function outline(value: unknown, depth: number): unknown {
  if (!isObject(value) || types.isDate(value) || types.isRegExp(value) || types.isUint8Array(value))
    return value;
  if (isError(value)) return `${value.name}: ${value.message}`;
  const inner = (each: unknown): unknown => outline(each, depth - 1);
  if (depth > 0 && (Array.isArray(value) || types.isSet(value) || types.isMap(value)))
    return Array.from(value as Iterable<unknown>, inner);
  if (depth === 0 || !isPlainObject(value)) return typeof value === "function" ? "a function" : "an object";
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, inner(field)]));
}
