import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import { pinPage } from "../report/html/pin";
import { pinJson, pinReport } from "../report/pin";
import { withPool } from "../run/process/pool";
import { pin } from "../workflows/pin";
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
  readonly json?: boolean;
  readonly html?: string;
}

export const DEFAULT_SECONDS = 60;

export async function run(
  modules: string[],
  { json, html, mock: mocks = [], secret: secrets = [], ...flags }: Flags,
): Promise<void> {
  const savePage = reportSaver("html", html);
  // A count of runs gives the same files on any machine, so by itself it sets no time limit.
  const seconds = flags.seconds ?? (flags.runs === undefined ? DEFAULT_SECONDS : undefined);
  const results = await withPool(DEFAULT_TIMEOUT_MS, (pool) =>
    withProgress((onProgress) =>
      pin(process.cwd(), modules, pool, { ...flags, mocks, secrets, seconds, onProgress }),
    ),
  );
  if (json) printJson(pinJson(results));
  else print(pinReport(results, terminalStyle()));
  savePage((origin) => pinPage(results, origin));
  process.exitCode = results.some(({ scripts }) => scripts.length > 0) ? EXIT.same : EXIT.couldNotRun;
}
