import { lazy } from "../core/lazy";
import { diffJson, diffReport } from "../report/diff";
import { diff, type DiffResult } from "../workflows/diff";
import { withProgress } from "./progress";
import { reportSaver } from "./save-report";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

const htmlReport = lazy(() => require("../report/html/diff") as typeof import("../report/html/diff"));

interface Flags {
  readonly filter?: string[];
  readonly runs: number;
  readonly seed: number;
  readonly build?: string;
  readonly timeout: number;
  readonly json?: boolean;
  readonly html?: string;
}

export async function run(before: string, after: string | undefined, flags: Flags): Promise<void> {
  const savePage = reportSaver("--html", flags.html);
  const options = { ...flags, before, after, filters: flags.filter ?? [], timeoutMs: flags.timeout * 1000 };
  const result = await withProgress((onProgress) => diff(process.cwd(), { ...options, onProgress }));
  if (flags.json) printJson(diffJson(result));
  else print(diffReport(result, terminalStyle(), process.argv.slice(2)));
  savePage(() => htmlReport().diffPage(result));
  process.exitCode = exitCodeOf(result);
}

function exitCodeOf({ problems, inputsDiffering }: DiffResult): number {
  if (problems.length > 0) return EXIT.couldNotRun;
  return inputsDiffering > 0 ? EXIT.differs : EXIT.same;
}
