import timers from "node:timers";
import { runInThisContext } from "node:vm";

export type Realm = typeof globalThis;

/** Node's own globals. Under Jest, `globalThis` is a sandbox whose `process` is a copy. */
export const hostRealm = runInThisContext("globalThis") as Realm;

/** Copied before the sandbox replaces them, for our own use. */
export const realTimers = { ...timers };

let ownImmediates = 0;

export function nextTurn(): Promise<void> {
  ownImmediates++;
  return new Promise((resolve) => realTimers.setImmediate(() => resolve(void ownImmediates--)));
}

/** Waits for every promise that can settle at once. It costs a third of a turn. */
export function nextTick(): Promise<void> {
  return new Promise((resolve) => hostRealm.process.nextTick(resolve));
}

/** The sockets, processes and requests that keep Node running, not counting timers. */
export function countOpenResources(): number {
  return hostRealm.process
    .getActiveResourcesInfo()
    .filter((kind) => kind !== "Timeout" && kind !== "Immediate").length;
}

/** The callbacks of `setImmediate` that have yet to run: all, and those that are not ours. */
export function countImmediates(): { all: number; others: number } {
  const all = hostRealm.process.getActiveResourcesInfo().filter((kind) => kind === "Immediate").length;
  return { all, others: all - ownImmediates };
}

/** The machine's time, whatever the sandbox has done to `Date`. */
export const realTime = hostRealm.Date.now.bind(undefined);
export const realElapsed = hostRealm.performance.now.bind(hostRealm.performance);
