import { temporaryFolder } from "../../run/process/temporary-folder";
import type { Pool } from "../../run/process/pool";
import { Sources } from "../../run/loader/sources";
import { readModule } from "../init/read-module";
import { pinModule, type PinnedModule } from "../pin";
import { mockNamed } from "../pin/mocks";
import type { PinOptions } from "../pin/pin-suite";
import { needsOf } from "../pin/surroundings";
import { jobFor } from "./job";
import { recordedIn, summaryOf, type JournalSummary } from "./journals";
import { runCommand, type CommandEnding } from "./run-command";

interface RecordOptions extends PinOptions {
  readonly command: readonly string[];
  /** Otherwise the command's output goes to stderr. */
  readonly keepsStdout: boolean;
}

export interface RecordResult {
  readonly pinned: PinnedModule;
  /** These are missing if the module could not be loaded, and so the command was not run. */
  readonly ending?: CommandEnding;
  readonly journal?: JournalSummary;
  /** Its requests were recorded, and not the calls to its exports. */
  readonly isService?: boolean;
}

/** Runs the user's command, and pins the module with the calls that it really got. */
export async function record(
  root: string,
  module: string,
  pool: Pool,
  options: RecordOptions,
): Promise<RecordResult> {
  const sources = new Sources({ root });
  const code = readModule(module, sources);
  const mocks = options.mocks.map((given) => mockNamed(given, code, sources));
  const folder = temporaryFolder();
  let result: Omit<RecordResult, "pinned"> = {};
  // Recorded dates, such as a token's expiry, make sense only at the time of the recording.
  const now = new Date().toISOString().replace(/\.\d+/, "");
  const needs = needsOf(
    { root },
    code,
    mocks.map(({ specifier }) => specifier),
  );
  const fields = { mocks, secrets: options.secrets, now, ...(needs.edge === "http" && needs) };
  const pinned = await pinModule({ root }, code, fields, pool, options, async (side, casesText) => {
    const job = jobFor(folder.path, code, { ...side, casesText }, sources);
    const ending = await runCommand(options.command, job, options.keepsStdout);
    const journal = await summaryOf(folder.path);
    result = { ending, journal, isService: job.service !== undefined };
    const stored = journal.calls - journal.unstored.reduce((sum, { count }) => sum + count, 0);
    return stored > 0 ? { loading: journal.loading, ...recordedIn(folder.path) } : undefined;
  }).finally(folder.remove);
  return { pinned, ...result };
}
