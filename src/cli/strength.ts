import { checkReport } from "../report/check";
import { strengthPage } from "../report/html/strength";
import { shareKilled, strengthJson, strengthReport } from "../report/strength";
import { createStyle } from "../report/style";
import { UserError } from "../core/errors";
import { withPool } from "../run/pool";
import { scanProject } from "../suites/project";
import { strength } from "../workflows/strength";
import { withProgress } from "./progress";
import { saveReport } from "./save-report";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

interface Flags {
  readonly mutate?: string[];
  readonly keep?: boolean;
  readonly min?: number;
  readonly runs: number;
  readonly seed: number;
  readonly timeout: number;
  readonly json?: boolean;
  readonly html?: string;
}

export async function run(
  filters: string[],
  { mutate = [], keep = false, min = 0, ...flags }: Flags,
): Promise<void> {
  const root = process.cwd();
  const style = terminalStyle();
  const result = await withPool({ root }, flags.timeout * 1000, (pool) => {
    for (const runner of pool.runners) runner.start();
    return withProgress((onProgress) =>
      strength(scanProject(root), pool, { ...flags, filters, mutate, keep, onProgress }),
    );
  });
  if (result.kind === "not green") {
    const failures = checkReport(result, createStyle(false, style.command));
    throw new UserError(`Strength can be measured only when the cases are green.\n\n${failures.trimEnd()}`);
  }
  if (flags.json) printJson(strengthJson(result));
  else print(strengthReport(result, min, style, process.argv.slice(2)));
  if (flags.html !== undefined) saveReport(flags.html, strengthPage(result));
  process.exitCode =
    result.survivors.some(({ hole }) => hole) || shareKilled(result) < min ? EXIT.differs : EXIT.same;
}
