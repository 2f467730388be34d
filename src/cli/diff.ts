import { lazy } from "../core/lazy";
import { diffJson, diffReport } from "../report/diff";
import { Allowance } from "../search/policies/budget";
import type { Shard } from "../suites/selection";
import { diff, type DiffResult } from "../workflows/diff";
import { verdictOfDiff } from "../workflows/diff/verdict";
import { DEFAULT_SEARCH } from "./options";
import { withProgress } from "./progress";
import { reportSaver } from "./save-report";
import { summarySaver } from "./tell-reviewers";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

const htmlReport = lazy(() => require("../report/html/diff") as typeof import("../report/html/diff"));
const summary = lazy(() => require("../report/ci/diff") as typeof import("../report/ci/diff"));

interface Flags {
  readonly filter?: string[];
  readonly changed?: boolean;
  readonly module?: string[];
  readonly strict?: boolean;
  readonly runs?: number;
  readonly seed: number;
  readonly total?: number;
  readonly shard?: Shard;
  readonly build?: string;
  readonly timeout: number;
  readonly json?: boolean;
  readonly html?: string;
  readonly markdown?: string;
}

/** Scripts start from nothing, so they need more runs than inputs that start from examples. */
const DEFAULT_SCRIPTS = { scripts: 10_000, maxSeconds: 30 };

export async function run(before: string, after: string | undefined, flags: Flags): Promise<void> {
  const [savePage, saveSummary] = [reportSaver("html", flags.html), summarySaver(flags.markdown)];
  const options = {
    ...flags,
    ...(flags.runs === undefined ? { ...DEFAULT_SCRIPTS, runs: DEFAULT_SEARCH.runs } : { runs: flags.runs }),
    allowance: flags.total === undefined ? undefined : new Allowance(flags.total, 0),
    before,
    after,
    filters: flags.filter ?? [],
    modules: flags.module ?? [],
    timeoutMs: flags.timeout * 1000,
  };
  const result = await withProgress((onProgress) => diff(process.cwd(), { ...options, onProgress }));
  if (flags.json) printJson(diffJson(result));
  else print(diffReport(result, terminalStyle(), process.argv.slice(2)));
  savePage((origin) => htmlReport().diffPage(result, origin));
  saveSummary((style) => summary().diffSummary(result, style));
  process.exitCode = exitCodeOf(result, flags.strict);
}

function exitCodeOf(result: DiffResult, isStrict = false): number {
  const verdict = verdictOfDiff(result);
  if (verdict === "not compared" || verdict === "could not tell") return EXIT.couldNotRun;
  if (verdict === "differs") return EXIT.differs;
  if (isStrict && result.loaded.length > 0 && !result.hasCalledCode) return EXIT.couldNotRun;
  return isStrict && verdict === "doubtful" ? EXIT.differs : EXIT.same;
}
