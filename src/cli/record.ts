import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import { recordJson, recordReport } from "../report/record";
import { withPool } from "../run/process/pool";
import { record } from "../workflows/record";
import { DEFAULT_SEARCH } from "./options";
import { DEFAULT_SECONDS } from "./pin";
import { withProgress } from "./progress";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

interface Flags {
  readonly mock?: string[];
  readonly secret?: string[];
  readonly json?: boolean;
}

export async function run(
  module: string,
  command: string[],
  { mock: mocks = [], secret: secrets = [], json }: Flags,
): Promise<void> {
  const options = {
    command,
    mocks,
    secrets,
    keepsStdout: !json,
    seed: DEFAULT_SEARCH.seed,
    seconds: DEFAULT_SECONDS,
  };
  const result = await withPool(DEFAULT_TIMEOUT_MS, (pool) =>
    // The terminal is the command's until it has ended.
    withProgress((onProgress) => record(process.cwd(), module, pool, { ...options, onProgress }), false),
  );
  if (json) printJson(recordJson(result));
  else print(recordReport(result, terminalStyle()));
  process.exitCode = result.pinned.scripts.length > 0 ? EXIT.same : EXIT.couldNotRun;
}
