import { DEFAULT_TIMEOUT_MS } from "../core/limits";
import { mendReport } from "../report/mend";
import { withPool } from "../run/process/pool";
import { scopeOf } from "../suites/scope";
import { mend } from "../workflows/mend";
import { EXIT, print, printJson, terminalStyle } from "./terminal";

export async function run(
  filters: string[],
  { json, prune = false }: { json?: boolean; prune?: boolean },
): Promise<void> {
  const scope = scopeOf({ root: process.cwd() }, filters);
  const suites = await withPool(DEFAULT_TIMEOUT_MS, (pool) => mend(scope, pool, prune));
  if (json)
    printJson({ suites: suites.map(({ file, findings, isGreen }) => ({ file, findings, green: isGreen })) });
  else print(mendReport(suites, filters, terminalStyle()));
  process.exitCode = suites.every(({ isGreen }) => isGreen) ? EXIT.same : EXIT.differs;
}
