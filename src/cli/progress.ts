import { onExit } from "../run/process/on-exit";
import { describeActivity } from "../report/activity";
import type { Activity } from "../search/inputs";

const REFRESH_MS = 200;
const LOG_MS = 20_000;
const CLEAR_LINE = "\r\x1b[K";

/** Shows what long work is doing, on one line of a terminal that is wiped afterwards, or else in a line now and then. */
export async function withProgress<Result>(
  work: (onProgress: (activity: Activity) => void) => Promise<Result>,
  showsStart = true,
): Promise<Result> {
  const { stderr } = process;
  const started = performance.now();
  let activity: Activity | undefined;
  const lineNow = (): string =>
    `${Math.floor((performance.now() - started) / 1000)} s  ${activity ? describeActivity(activity) : "starting"}`;
  if (!stderr.isTTY || process.env.TERM === "dumb") {
    const log = setInterval(() => activity && stderr.write(`${lineNow()}\n`), LOG_MS);
    return work((now) => (activity = now)).finally(() => clearInterval(log));
  }
  const timer = setInterval(() => {
    if (!activity && !showsStart) return;
    // Wrapping is off while the line is written, so that one carriage return always finds its start.
    stderr.write(`${CLEAR_LINE}\x1b[?7l${lineNow()}\x1b[?7h`);
  }, REFRESH_MS);
  const wipe = onExit(() => {
    clearInterval(timer);
    stderr.write(CLEAR_LINE);
  });
  return work((now) => (activity = now)).finally(wipe);
}
