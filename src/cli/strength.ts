import { mutationReport } from "../report/ci/mutation-report";
import { strengthSummary } from "../report/ci/strength";
import { strengthPage } from "../report/html/strength";
import { shareKilled, strengthJson, strengthReport } from "../report/strength";
import { withPool } from "../run/process/pool";
import { scopeOf } from "../suites/scope";
import type { Shard } from "../suites/selection";
import { strength } from "../workflows/strength";
import { withProgress } from "./progress";
import { reportSaver } from "./save-report";
import { summarySaver } from "./tell-reviewers";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

interface Flags {
  readonly mutate?: string[];
  readonly since?: string;
  readonly shard?: Shard;
  readonly keep?: boolean;
  readonly min?: number;
  readonly runs: number;
  readonly seed: number;
  readonly timeout: number;
  readonly json?: boolean;
  readonly html?: string;
  readonly markdown?: string;
  readonly mutationReport?: string;
}

export async function run(
  filters: string[],
  { mutate = [], keep = false, min = 0, ...flags }: Flags,
): Promise<void> {
  const [savePage, saveSummary] = [reportSaver("html", flags.html), summarySaver(flags.markdown)];
  const saveMutants = reportSaver("mutation-report", flags.mutationReport);
  const tree = { root: process.cwd() };
  const result = await withPool(flags.timeout * 1000, (pool) => {
    pool.runners[0]?.warmUp(tree);
    return withProgress((onProgress) =>
      strength(scopeOf(tree, filters), pool, { ...flags, mutate, keep, onProgress }),
    );
  });
  if (flags.json) printJson(strengthJson(result));
  else print(strengthReport(result, min, terminalStyle(), process.argv.slice(2)));
  savePage((origin) => strengthPage(result, min, origin));
  saveSummary((style) => strengthSummary(result, min, style));
  saveMutants(() => mutationReport(result));
  process.exitCode =
    result.survivors.some(({ hole }) => hole) || shareKilled(result) < min ? EXIT.differs : EXIT.same;
}
