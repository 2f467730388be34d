import { createContext, Script } from "node:vm";
import { fieldOf } from "../../core/errors";
import { lazy } from "../../core/lazy";
import { realTimers } from "./realm";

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
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<typeof TIMED_OUT>(
    (resolve) => (timer = realTimers.setTimeout(resolve, timeoutMs, TIMED_OUT)),
  );
  try {
    const running = withinTimeSync(timeoutMs, action);
    return running === TIMED_OUT ? running : await Promise.race([running, expiry]);
  } finally {
    realTimers.clearTimeout(timer);
  }
}

export function withinTimeSync<Result>(timeoutMs: number, action: () => Result): Result | typeof TIMED_OUT {
  if (timeoutMs === Infinity) return action();
  const { context, script } = trampoline();
  try {
    context.action = action;
    return script.runInContext(context, { timeout: Math.ceil(timeoutMs) }) as Result;
  } catch (error) {
    if (fieldOf(error, "code") === "ERR_SCRIPT_EXECUTION_TIMEOUT") return TIMED_OUT;
    throw error;
  }
}
