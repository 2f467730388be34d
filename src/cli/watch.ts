import { messageOf } from "../core/errors";
import { counted } from "../report/wording";
import { harmless } from "../report/harmless";
import { mayAdviseApproving } from "../report/next-steps";
import { onExit } from "../run/process/on-exit";
import { promote } from "../store/promote";
import type { FoundFile } from "../suites/found-files";
import { scopeOf, type Scope } from "../suites/scope";
import type { CheckResult } from "../workflows/check";
import { pendingIn } from "../workflows/pending";
import { Watch } from "../workflows/watch";
import { openKeyboard } from "./keys";
import { reviewAt } from "./review";
import { saveFailure } from "./save-report";
import { print } from "./terminal";

const CLEAR_SCREEN = "\x1b[2J\x1b[H";

export async function watchAndReport(
  scope: Scope,
  timeoutMs: number,
  report: (result: CheckResult) => void,
  isForPeople: boolean,
): Promise<void> {
  const { stdin, stdout, stderr } = process;
  let [latest, isReviewing] = [undefined as CheckResult | undefined, false];
  const isPending = (): boolean =>
    isForPeople && !!latest?.cases.some(({ mismatches }) => mismatches.length > 0) && mayAdviseApproving();
  const keys = (): string =>
    stdin.isTTY
      ? `${isPending() ? " a approves these, r reviews them," : ""} Enter runs everything, and Ctrl-C stops.`
      : "";
  const watch = new Watch(scope, {
    timeoutMs,
    onResult(result, rerun) {
      latest = result;
      if (isReviewing) return;
      if (isForPeople && stdout.isTTY && process.env.TERM !== "dumb") print(CLEAR_SCREEN);
      report(result);
      if (isForPeople) print(`\nRan ${counted(rerun, "case")}. Watching for changes.${keys()}\n\n`);
    },
    onError(error) {
      stderr.write(`${harmless(messageOf(error))}\n`);
      saveFailure(messageOf(error));
    },
  });
  // Nobody is reading any more.
  stdout.on("error", () => process.exit());
  await watch.start();
  if (!stdin.isTTY) return;

  const keyboard = openKeyboard();
  onExit(() => keyboard.close());
  for (let key; (key = await keyboard.oneOf(["a", "r", "return", "enter"]));) {
    if ((key === "a" || key === "r") && !isPending()) continue;
    // Only what the last report showed, and no received file that a test runner has left.
    const shown = new Set(
      latest?.cases.flatMap(({ mismatches }) => mismatches.map(({ master }) => master.received)),
    );
    const pending = (): FoundFile[] =>
      pendingIn(scopeOf(scope.version.tree)).filter(({ received }) => shown.has(received));
    isReviewing = true;
    try {
      if (key === "a") pending().forEach(promote);
      if (key === "r") await reviewAt(keyboard, pending());
    } catch (error) {
      stderr.write(`${harmless(messageOf(error))}\n`);
    }
    isReviewing = false;
    watch.rerunAll();
  }
}
