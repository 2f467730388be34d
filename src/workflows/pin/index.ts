import fs from "node:fs";
import path from "node:path";
import type { Code } from "../../core/code/syntax";
import { UserError } from "../../core/errors";
import { relativeName } from "../../core/paths";
import { Sources } from "../../run/loader/sources";
import { onExit } from "../../run/process/on-exit";
import type { Pool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import type { Side } from "../../search/observe";
import { openSuite } from "../../suites/open";
import { scopeOf, type Scope } from "../../suites/scope";
import { isSearchable, type SearchableSuite } from "../../suites/suite";
import { checkFile } from "../check";
import type { Change } from "../init/new-files";
import { protectMasters } from "../init/protect-masters";
import { readModule } from "../init/read-module";
import { addRunnerTest } from "../init/runner-test";
import { casesFileFor, type CasesFields } from "./cases-file";
import { mockNamed } from "./mocks";
import { pinSuite, type PinOptions, type Pinned, type Recorded } from "./pin-suite";

export interface PinnedModule extends Pinned {
  readonly module: string;
  /** Selects its cases. */
  readonly id: string;
  readonly changes: readonly Change[];
  readonly received: readonly string[];
  readonly added: number;
}

/** Gives real calls, to be used in place of a search. Without any, nothing is pinned. */
type Recorder = (side: Side<SearchableSuite>) => Promise<Recorded | undefined>;

const NOTHING: Omit<PinnedModule, "module"> = {
  scripts: [],
  branches: { reached: 0, total: 0 },
  mutants: 0,
  killed: 0,
  untried: 0,
  strayed: 0,
  sources: [],
  missed: [],
  skipped: [],
  id: "",
  received: [],
  added: 0,
  changes: [],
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
  const wanted = modules
    .map((name) => readModule(name, sources))
    .map((code) => ({ code, mocks: options.mocks.map((given) => mockNamed(given, code, sources)) }));
  const results: PinnedModule[] = [];
  for (const { code, mocks } of wanted)
    results.push(
      await pinModule(root, code, { mocks }, pool, {
        ...options,
        started: results.length === 0 ? 0 : undefined,
      }),
    );
  return results;
}

export async function pinModule(
  root: string,
  code: Code,
  fields: CasesFields,
  pool: Pool,
  options: PinOptions,
  recorder?: Recorder,
): Promise<PinnedModule> {
  for (const runner of pool.runners) runner.maxResidentMib = MAX_RESIDENT_MIB;
  const { change, style } = casesFileFor(root, code, fields);
  const casesFile = path.join(root, change.file);
  const module = relativeName(root, code.file);
  // Without scripts, a new cases file is of no use.
  const tidyUp = onExit(() => {
    if (change.action === "wrote" && !fs.existsSync(casesFile.replace(/\.cases\.\w+$/, ".inputs.json")))
      fs.rmSync(casesFile, { force: true });
  });
  try {
    const scope = scopeOf({ root });
    const side = { suite: await openScripted(scope, casesFile, pool), version: scope.version };
    const recorded = await recorder?.(side);
    if (recorder && !recorded) return { ...NOTHING, module };
    const pinned = await pinSuite(side, code.file, pool, options, recorded);
    if (pinned.scripts.length === 0) return { ...NOTHING, ...pinned, module };
    const kept = await keep(pinned, side.suite, scope);
    const setUp = [...addRunnerTest(root, casesFile, style), ...protectMasters(root, ["*.approved.*"])];
    return { ...pinned, ...kept, module, id: change.file, changes: [change, ...kept.changes, ...setUp] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...NOTHING, module, skipped: [{ name: module, reason: error.message }] };
  } finally {
    tidyUp();
  }
}

async function openScripted(scope: Scope, casesFile: string, pool: Pool): Promise<SearchableSuite> {
  const { root, suiteFiles } = scope.project;
  const file = suiteFiles.find((each) => each.path === casesFile);
  if (file === undefined) throw new UserError(`check would not find ${relativeName(root, casesFile)}`);
  const suite = await openSuite(scope, file, pool.runners[0] as Runner);
  if (suite.kind === "broken") throw new UserError(suite.crash.reason);
  if (!isSearchable(suite) || !suite.isScripted) throw new UserError(`${file.id} does not export calls(…)`);
  return suite;
}

async function keep(
  { scripts }: Pinned,
  suite: SearchableSuite,
  scope: Scope,
): Promise<Pick<PinnedModule, "added" | "changes" | "received">> {
  const stored = new Set(suite.examples.flatMap(({ inputs }) => inputs));
  const added = scripts.filter((input) => !stored.has(input));
  suite.keep(added);
  const { cases } = await checkFile(scope, suite.file, suite.runner);
  const action = stored.size === 0 ? "wrote" : added.length > 0 ? "extended" : "left";
  return {
    added: added.length,
    changes: [{ file: `${suite.file.id}.inputs.json`, action }],
    received: cases.flatMap(({ mismatches }) =>
      mismatches.map(({ master }) => relativeName(scope.project.root, master.received)),
    ),
  };
}
