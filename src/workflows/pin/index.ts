import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { relativeName } from "../../core/paths";
import { Sources } from "../../run/loader/sources";
import { onExit } from "../../run/process/on-exit";
import type { Pool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import { openSuite } from "../../suites/open";
import { scopeOf } from "../../suites/scope";
import { isSearchable } from "../../suites/suite";
import { checkFile } from "../check";
import { testDialect, type Dialect } from "../init/dialect";
import { addJestTest } from "../init/module";
import type { Change } from "../init/new-files";
import { protectMasters } from "../init/protect-masters";
import { readModule } from "../init/read-module";
import { casesFileFor } from "./cases-file";
import { pinSuite, type PinOptions, type Pinned } from "./pin-suite";

export interface PinnedModule extends Pinned {
  readonly module: string;
  /** Selects its cases. */
  readonly id: string;
  readonly changes: readonly Change[];
  readonly received: readonly string[];
  readonly added: number;
}

const NOTHING: Pinned = {
  scripts: [],
  branches: { reached: 0, total: 0 },
  mutants: 0,
  killed: 0,
  untried: 0,
  missed: [],
  skipped: [],
};
/** A call that takes more is cut off long before it could trouble the machine. */
const MAX_RESIDENT_MIB = 450;

/** Writes a cases file and its scripts for each module, and runs them. It approves nothing. */
export async function pin(
  root: string,
  modules: readonly string[],
  pool: Pool,
  options: PinOptions,
): Promise<PinnedModule[]> {
  const sources = new Sources({ root });
  const code = modules.map((name) => readModule(name, sources));
  for (const runner of pool.runners) runner.maxResidentMib = MAX_RESIDENT_MIB;
  const results: PinnedModule[] = [];
  for (const each of code) {
    const started = results.length === 0 ? 0 : performance.now();
    const { change, dialect } = casesFileFor(root, each);
    const casesFile = path.join(root, change.file);
    const module = relativeName(root, each.file);
    // Without scripts, a new cases file is of no use.
    const tidyUp = onExit(() => {
      if (change.action === "wrote" && !fs.existsSync(casesFile.replace(/\.cases\.\w+$/, ".inputs.json")))
        fs.rmSync(casesFile, { force: true });
    });
    const result = await pinFile(root, casesFile, dialect, pool, options, started).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      return {
        ...NOTHING,
        id: "",
        received: [],
        added: 0,
        changes: [],
        skipped: [{ name: module, reason: error.message }],
      };
    });
    tidyUp();
    results.push({
      ...result,
      module,
      changes: result.scripts.length === 0 ? [] : [change, ...result.changes],
    });
  }
  return results;
}

async function pinFile(
  root: string,
  casesFile: string,
  dialect: Dialect,
  pool: Pool,
  options: PinOptions,
  started: number,
): Promise<Omit<PinnedModule, "module">> {
  const scope = scopeOf({ root });
  const runner = pool.runners[0] as Runner;
  const file = scope.project.suiteFiles.find((each) => each.path === casesFile);
  if (file === undefined) throw new UserError(`check would not find ${relativeName(root, casesFile)}`);
  const suite = await openSuite(scope, file, runner);
  if (suite.kind === "broken") throw new UserError(suite.crash.reason);
  if (!isSearchable(suite) || !suite.isScripted) throw new UserError(`${file.id} does not export calls(…)`);

  const pinned = await pinSuite(suite, scope.version, pool, options, started);
  const stored = new Set(suite.examples.flatMap(({ inputs }) => inputs));
  const added = pinned.scripts.filter((input) => !stored.has(input));
  if (pinned.scripts.length === 0) return { ...pinned, id: "", added: 0, changes: [], received: [] };
  suite.keep(added);
  const setUp = [
    addJestTest(root, casesFile, testDialect(root, dialect)),
    ...protectMasters(root, ["*.approved.*"]),
  ];
  const { cases } = await checkFile(scope, file, runner);
  const action = stored.size === 0 ? "wrote" : added.length > 0 ? "extended" : "left";
  return {
    ...pinned,
    id: relativeName(root, casesFile),
    added: added.length,
    changes: [{ file: `${file.id}.inputs.json`, action }, ...setUp],
    received: cases.flatMap(({ mismatches }) =>
      mismatches.map(({ master }) => relativeName(root, master.received)),
    ),
  };
}
