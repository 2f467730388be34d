import { messageOf } from "../core/errors";
import { counted } from "../report/wording";
import { harmless } from "../report/harmless";
import type { Scope } from "../suites/scope";
import type { CheckResult } from "../workflows/check";
import { Watch } from "../workflows/watch";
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
  const keys = stdin.isTTY ? " Enter runs everything, and Ctrl-C stops." : "";
  const watch = new Watch(scope, {
    timeoutMs,
    onResult(result, rerun) {
      if (isForPeople && stdout.isTTY && process.env.TERM !== "dumb") print(CLEAR_SCREEN);
      report(result);
      if (isForPeople) print(`\nRan ${counted(rerun, "case")}. Watching for changes.${keys}\n\n`);
    },
    onError(error) {
      stderr.write(`${harmless(messageOf(error))}\n`);
      saveFailure(messageOf(error));
    },
  });
  // Nobody is reading any more.
  stdout.on("error", () => process.exit());
  await watch.start();
  if (stdin.isTTY) stdin.on("data", () => watch.rerunAll());
}
