import { AT_A_GLANCE } from "../core/diff/hunks";
import type { CaseResult } from "../core/verdict";
import { checkJson, checkReport } from "../report/check";
import { withPool } from "../run/pool";
import { scanProject } from "../suites/project";
import { check } from "../workflows/check";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

interface Flags {
  readonly timeout: number;
  readonly json?: boolean;
}

export async function run(filters: string[], flags: Flags): Promise<void> {
  const root = process.cwd();
  const result = await withPool({ root }, flags.timeout * 1000, (pool) => {
    pool.runners[0].start();
    return check(scanProject(root), pool, { filters, detail: AT_A_GLANCE });
  });
  if (flags.json) printJson(checkJson(result));
  else print(checkReport(result, terminalStyle()));
  process.exitCode = exitCodeOf(result.cases);
}

function exitCodeOf(cases: readonly CaseResult[]): number {
  if (cases.some(({ verdict }) => verdict === "crashed")) return EXIT.couldNotRun;
  return cases.every(({ verdict }) => verdict === "same") ? EXIT.same : EXIT.differs;
}
