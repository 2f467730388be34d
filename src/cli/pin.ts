import { isDynamicPattern } from "tinyglobby";
import { UserError } from "../core/errors";
import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import { lcovOf } from "../report/ci/lcov";
import { pinPage } from "../report/html/pin";
import { projectPage } from "../report/html/project";
import { coverageIn, pinJson, pinReport } from "../report/pin";
import { projectJson, projectReport } from "../report/project";
import { withPool } from "../run/process/pool";
import { isFile, isFolder } from "../store/files";
import type { Shard } from "../suites/selection";
import { pin } from "../workflows/pin";
import { pinProject } from "../workflows/project";
import { withProgress } from "./progress";
import { reportSaver } from "./save-report";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

interface Flags {
  readonly seconds?: number;
  readonly runs?: number;
  readonly seed: number;
  readonly only?: string[];
  readonly mock?: string[];
  readonly secret?: string[];
  readonly total?: number;
  readonly shard?: Shard;
  readonly mend?: boolean;
  readonly prune?: boolean;
  readonly json?: boolean;
  readonly html?: string;
  readonly lcov?: string;
}

export const DEFAULT_SECONDS = 60;
const DEFAULT_TOTAL = 600;

export async function run(targets: string[], flags: Flags): Promise<void> {
  if (flags.mend) return (require("./mend") as typeof import("./mend")).run(targets, flags);
  if (flags.prune) throw new UserError("--prune goes with --mend.");
  const { json, html, mock: mocks = [], secret: secrets = [], runs } = flags;
  const [savePage, saveLcov, root] = [
    reportSaver("html", html),
    reportSaver("lcov", flags.lcov),
    process.cwd(),
  ];
  // A count of runs gives the same files on any machine, so by itself it sets no time limit.
  const seconds = flags.seconds ?? (runs === undefined ? DEFAULT_SECONDS : undefined);
  const options = { ...flags, mocks, secrets, seconds };
  const areModules =
    targets.length > 0 &&
    !targets.some((each) => isFolder(each) || (!isFile(each) && isDynamicPattern(each)));
  if (areModules && flags.total === undefined && flags.shard === undefined) {
    const results = await withPool(DEFAULT_TIMEOUT_MS, (pool) =>
      withProgress((onProgress) => pin(root, targets, pool, { ...options, onProgress })),
    );
    if (json) printJson(pinJson(results));
    else print(pinReport(results, terminalStyle()));
    savePage((origin) => pinPage(results, origin));
    saveLcov(() => lcovOf(coverageIn(results)));
    process.exitCode = results.some(({ scripts }) => scripts.length > 0) ? EXIT.same : EXIT.couldNotRun;
    return;
  }

  if (flags.only)
    throw new UserError("--only needs the modules named one by one, with no --total or --shard.");
  const total = flags.total ?? (runs === undefined ? DEFAULT_TOTAL : undefined);
  const project = await withProgress((onProgress) =>
    pinProject(root, targets, { ...options, total, onProgress }),
  );
  if (json) printJson(projectJson(project));
  else print(projectReport(project, terminalStyle(), process.argv.slice(2)));
  savePage((origin) => projectPage(project, origin));
  saveLcov(() =>
    lcovOf(project.modules.map(({ coverage }) => coverage).filter(({ source }) => source !== "")),
  );
  const coded = project.modules.filter(({ pinnedBy }) => pinnedBy !== "no code");
  // A shard may have nothing to do.
  const isPinned = coded.some(({ pinnedBy }) => pinnedBy) || (coded.length === 0 && flags.shard);
  process.exitCode = isPinned ? EXIT.same : EXIT.couldNotRun;
}
