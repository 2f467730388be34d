import { UserError } from "../core/errors";
import { approveJson, approveReport, pendingReport } from "../report/approve";
import { createStyle } from "../report/style";
import { scopeOf } from "../suites/scope";
import { approve } from "../workflows/approve";
import { pendingIn } from "../workflows/pending";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

interface Flags {
  readonly all?: boolean;
  readonly prune?: boolean;
  readonly upgrade?: boolean;
  readonly only?: RegExp;
  readonly json?: boolean;
}

export async function run(
  filters: string[],
  { all = false, prune = false, upgrade = false, only, json }: Flags,
): Promise<void> {
  const scope = scopeOf({ root: process.cwd() }, filters);
  const style = terminalStyle();
  if (filters.length === 0 && !all && !prune && !upgrade && !only) {
    const pending = pendingReport(pendingIn(scope), createStyle(false, style.command));
    throw new UserError(`Say what to approve: give a filter, or --all.\n${pending.trimEnd()}`);
  }
  const result = await approve(scope, { all, prune, upgrade, only });
  if (json) printJson(approveJson(result));
  else print(approveReport(result, style));
  process.exitCode = result.broken.length > 0 ? EXIT.couldNotRun : EXIT.same;
}
