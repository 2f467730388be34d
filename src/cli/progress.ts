import { onExit } from "../run/process/on-exit";
import { describeActivity } from "../report/activity";
import type { Activity } from "../search/inputs";

const REFRESH_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** Shows what long work is doing, on one line of a terminal that is wiped afterwards. */
export async function withProgress<Result>(
  work: (onProgress: (activity: Activity) => void) => Promise<Result>,
  showsStart = true,
): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return work(() => undefined);
  const started = performance.now();
  let activity: Activity | undefined;
  const timer = setInterval(() => {
    if (!activity && !showsStart) return;
    const line = `${Math.floor((performance.now() - started) / 1000)} s  ${activity ? describeActivity(activity) : "starting"}`;
    // Wrapping is off while the line is written, so that one carriage return always finds its start.
    stderr.write(`${CLEAR_LINE}\x1b[?7l${line}\x1b[?7h`);
  }, REFRESH_MS);
  const wipe = onExit(() => {
    clearInterval(timer);
    stderr.write(CLEAR_LINE);
  });
  return work((now) => (activity = now)).finally(wipe);
}
