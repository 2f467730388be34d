import { clearTimeout, setTimeout } from "node:timers";
import { createContext, Script } from "node:vm";
import { fieldOf } from "../core/errors";
import { lazy } from "../core/lazy";

export const TIMED_OUT = Symbol("timed out");

const trampoline = lazy(() => ({ context: createContext(), script: new Script("action()") }));

/**
 * Gives up on an action that takes too long, even one stuck in a loop. A loop that starts after
 * an `await` is out of its reach: only killing the process ends that.
 */
export async function withinTime<Result>(
  timeoutMs: number,
  action: () => Promise<Result>,
): Promise<Result | typeof TIMED_OUT> {
  if (timeoutMs === Infinity) return action();
  const { context, script } = trampoline();
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<typeof TIMED_OUT>(
    (resolve) => (timer = setTimeout(resolve, timeoutMs, TIMED_OUT)),
  );
  try {
    context.action = action;
    const running = script.runInContext(context, { timeout: Math.ceil(timeoutMs) }) as Promise<Result>;
    return await Promise.race([running, expiry]);
  } catch (error) {
    if (fieldOf(error, "code") === "ERR_SCRIPT_EXECUTION_TIMEOUT") return TIMED_OUT;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
