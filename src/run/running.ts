// The sandbox keeps this on the global object, since Jest loads our public modules anew for each input.
import type { Clues } from "../core/clues";
import { UserError } from "../core/errors";
import type { Replies } from "./calls/replies";

export const RUNNING = Symbol.for("golden-assay.running");

export interface Running {
  readonly root: string;
  /** As in the settings of the running input. */
  sendsAlike?: boolean;
  casesFile?: string;
  /** Adds a line such as `db.find(1)` to the running input's text. */
  noteCall(callee: string, parameters: readonly unknown[]): void;
  /** Adds any line, in which `show` spells a value. */
  say(line: (show: (value: unknown) => string) => string): void;
  /** What a search wants to know of the running script. */
  clues?: Clues;
  /** How many results of each name the running input's spies have given. Each input has a new map. */
  results: Map<string, number>;
  /** We are only looking at a value, to print it. */
  isLooking(): boolean;
  /** Moves the clock to an instant, as if the input had begun then. */
  setClock(instant: string): void;
  /** The time on that clock. */
  now(): number;
  /** What the project's own tests call, once a comparison has rewritten them. */
  readonly rehearsal: () => unknown;
  /** What the running script says that spies are to answer. */
  replies?: Replies;
  /** Runs that script on a module, and prints its transcript. */
  perform?(subject: unknown, name: string): Promise<string>;
}

export function runningIfAny(): Running | undefined {
  return Reflect.get(globalThis, RUNNING) as Running | undefined;
}

export function running(caller: string): Running {
  const found = runningIfAny();
  if (found === undefined) throw new UserError(`${caller} works only in a case that assay or testCases runs`);
  return found;
}
