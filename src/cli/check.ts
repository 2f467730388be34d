import { lazy } from "../core/lazy";
import { areGreen, type CaseResult } from "../core/verdict";
import { checkJson, checkReport } from "../report/check";
import { harmless } from "../report/harmless";
import { describeHidden } from "../report/overlooked";
import { withPool } from "../run/process/pool";
import { scopeOf } from "../suites/scope";
import type { Shard } from "../suites/selection";
import { check, type CheckResult } from "../workflows/check";
import { adviceOn } from "./advice";
import { reportSaver } from "./save-report";
import { summarySaver } from "./tell-reviewers";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

const junitReport = lazy(() => require("../report/ci/junit") as typeof import("../report/ci/junit"));
const htmlReport = lazy(() => require("../report/html/check") as typeof import("../report/html/check"));
const summary = lazy(() => require("../report/ci/check") as typeof import("../report/ci/check"));
const lcov = lazy(() => require("../report/ci/lcov") as typeof import("../report/ci/lcov"));
const coverage = lazy(() => require("../workflows/coverage") as typeof import("../workflows/coverage"));

const WATCH_FOOTER_ROWS = 5;

interface Flags {
  readonly timeout: number;
  readonly watch?: boolean;
  readonly json?: boolean;
  readonly html?: string;
  readonly junit?: string;
  readonly markdown?: string;
  readonly lcov?: string;
  readonly shard?: Shard;
  readonly since?: string;
}

export async function run(filters: string[], flags: Flags): Promise<void> {
  const [report, saveLcov] = [reporterFor(flags), reportSaver("lcov", flags.lcov)];
  const scope = scopeOf({ root: process.cwd() }, filters, flags.shard);
  const timeoutMs = flags.timeout * 1000;
  if (flags.watch) {
    const { watchAndReport } = require("./watch") as typeof import("./watch");
    return watchAndReport(scope, timeoutMs, report, !flags.json);
  }
  const [result, covered] = await withPool(
    timeoutMs,
    async (pool) =>
      [
        await check(scope, pool, flags.since),
        flags.lcov === undefined ? undefined : await coverage().measureCoverage(scope, pool),
      ] as const,
  );
  report(result);
  saveLcov(() => lcov().lcovOf(covered?.files ?? []));
  for (const hidden of covered?.overlooked ?? [])
    print(`${harmless(describeHidden(hidden))}\n`, process.stderr);
  process.exitCode = exitCodeOf(result.cases);
}

function reporterFor({ json, html, junit, markdown, watch }: Flags): (result: CheckResult) => void {
  const saveJunit = reportSaver("junit", junit);
  const savePage = reportSaver("html", html);
  const saveSummary = summarySaver(markdown);
  return (result) => {
    const [style, { rows, columns }] = [terminalStyle(), process.stdout];
    const screen = watch && rows > 0 ? { rows: rows - WATCH_FOOTER_ROWS, columns } : undefined;
    if (json) printJson(checkJson(result));
    else
      print(
        checkReport(result, style, {
          screen,
          advise: (failures) => adviceOn(failures, style, result.filters),
        }),
      );
    saveJunit(() => junitReport().checkJunit(result));
    savePage((origin) => htmlReport().checkPage(result, origin));
    saveSummary((plain) => summary().checkSummary(result, plain));
  };
}

function exitCodeOf(cases: readonly CaseResult[]): number {
  if (cases.some(({ verdict }) => verdict === "crashed")) return EXIT.couldNotRun;
  return areGreen(cases) ? EXIT.same : EXIT.differs;
}
