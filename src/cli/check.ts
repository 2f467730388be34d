import type { CaseResult } from "../core/verdict";
import { checkJson, checkReport } from "../report/check";
import { withPool } from "../run/pool";
import { scanProject } from "../suites/project";
import type { Shard } from "../suites/shard";
import { check, type CheckResult } from "../workflows/check";
import { saveReport } from "./save-report";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

interface Flags {
  readonly timeout: number;
  readonly watch?: boolean;
  readonly json?: boolean;
  readonly html?: string;
  readonly junit?: string;
  readonly shard?: Shard;
}

export async function run(filters: string[], flags: Flags): Promise<void> {
  const root = process.cwd();
  const options = {
    filters,
    shard: flags.shard,
    forPage: flags.html !== undefined,
    timeoutMs: flags.timeout * 1000,
  };
  if (flags.watch) {
    const { watchAndReport } = require("./watch") as typeof import("./watch");
    return watchAndReport(options, (result) => report(result, flags), !flags.json);
  }
  const result = await withPool({ root }, options.timeoutMs, (pool) =>
    check(scanProject(root), pool, options),
  );
  report(result, flags);
  process.exitCode = exitCodeOf(result.cases);
}

function report(result: CheckResult, { json, html, junit }: Flags): void {
  if (json) printJson(checkJson(result));
  else print(checkReport(result, terminalStyle()));
  if (junit !== undefined)
    saveReport(junit, (require("../report/junit") as typeof import("../report/junit")).checkJunit(result));
  if (html !== undefined)
    saveReport(
      html,
      (require("../report/html/check") as typeof import("../report/html/check")).checkPage(result),
    );
}

function exitCodeOf(cases: readonly CaseResult[]): number {
  if (cases.some(({ verdict }) => verdict === "crashed")) return EXIT.couldNotRun;
  return cases.every(({ verdict }) => verdict === "same") ? EXIT.same : EXIT.differs;
}
