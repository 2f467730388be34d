import fs from "node:fs";
import path from "node:path";
import type { Code } from "../../core/code/syntax";
import { UserError } from "../../core/errors";
import type { Note } from "../../core/outputs";
import { relativeName } from "../../core/paths";
import type { Settings } from "../../core/plan";
import { readScript } from "../../core/script/read-script";
import { namesUsedIn } from "../../core/script/script";
import { readSource } from "../../run/loader/files";
import { Sources } from "../../run/loader/sources";
import type { Pool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import type { Tree } from "../../run/versions/tree";
import type { Use } from "../../search/knowledge/scenes";
import type { Side } from "../../search/side";
import type { SuiteFile } from "../../suites/found-files";
import { openSuite, openUnwritten } from "../../suites/open";
import { stemOf } from "../../suites/project";
import { scopeOf, type Scope } from "../../suites/scope";
import { isSearchable, type SearchableSuite } from "../../suites/suite";
import { checkFile } from "../check";
import { createFile, leaveFile, type Change } from "../init/new-files";
import { protectMasters } from "../init/protect-masters";
import { readModule } from "../init/read-module";
import { addRunnerTest } from "../init/runner-test";
import { casesFileFor, nameFor, type CasesFields, type Found, type PinnedFile } from "./cases-file";
import { Ledger } from "./ledger";
import { mockNamed, type Mock } from "./mocks";
import { pinSuite, type PinOptions, type Pinned, type Recorded } from "./pin-suite";
import { filesBehind, needsOf } from "./surroundings";
import { throwingImportsOf, usesAt, usesFor } from "./uses";
import { openWithSupplies } from "./variables";

export interface PinnedModule extends Pinned {
  readonly module: string;
  /** Selects its cases. */
  readonly id: string;
  readonly changes: readonly Change[];
  readonly received: readonly string[];
  readonly added: number;
  /** What its transcripts do not show, and the variables that its cases file was given. */
  readonly notes: readonly Note[];
  readonly variables: readonly string[];
  readonly settings?: Settings;
  /** The modules that only throw, for which its cases file was given spies. */
  readonly standIns?: readonly string[];
}

/** Gives real calls, to be used in place of a search. Without any, nothing is pinned. */
type Recorder = (side: Side<SearchableSuite>, casesText: string) => Promise<Recorded | undefined>;

/** What a cases file imports beside its module. */
type Others = Pick<Found, "uses" | "enums">;

interface Opened {
  readonly suite: SearchableSuite;
  readonly text: string;
  readonly found: Found;
}

const NO_OTHERS: Others = { uses: [], enums: {} };
const NOTHING: Omit<PinnedModule, "module"> = {
  scripts: [],
  mutants: 0,
  killed: 0,
  untried: 0,
  strayed: 0,
  coverage: [],
  exports: [],
  skipped: [],
  dataClasses: [],
  overlooked: [],
  id: "",
  received: [],
  added: 0,
  notes: [],
  variables: [],
  changes: [],
};
/** A call that takes more is cut off long before it could trouble the machine. A framework needs three times as much. */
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
  // A file that several of them load is mutated once.
  const ledger = wanted.length > 1 ? new Ledger() : undefined;
  for (const { code, mocks } of wanted)
    results.push(
      await pinWith(mocks, code, sources, pool, {
        ...options,
        ledger,
        started: results.length === 0 ? 0 : undefined,
      }),
    );
  return results;
}

/** Pins a module with these mocks, and with whatever else it turns out to need. */
export async function pinWith(
  mocks: readonly Mock[],
  code: Code,
  sources: Sources,
  pool: Pool,
  options: PinOptions,
): Promise<PinnedModule> {
  const [{ tree }, { secrets }] = [sources, options];
  const isNew = casesFileFor(tree.root, code, { mocks, secrets }).textWith !== undefined;
  const throwing = (isNew ? throwingImportsOf(tree, code) : []).filter(
    (file) => !mocks.some(({ files }) => files.includes(file)),
  );
  const fields = {
    mocks: [...mocks, ...throwing.map((file) => mockNamed(file, code, sources))],
    secrets,
    ...needsOf(
      tree,
      code,
      mocks.map(({ specifier }) => specifier),
    ),
  };
  const pinned = await pinModule(tree, code, fields, pool, options);
  return { ...pinned, standIns: throwing.map((file) => relativeName(tree.root, file)) };
}

export async function pinModule(
  tree: Tree,
  code: Code,
  fields: CasesFields,
  pool: Pool,
  options: PinOptions,
  recorder?: Recorder,
): Promise<PinnedModule> {
  const { root } = tree;
  for (const runner of pool.runners)
    runner.maxResidentMib = MAX_RESIDENT_MIB * (fields.edge || fields.databases ? 3 : 1);
  const casesFile = casesFileFor(root, code, fields);
  const module = relativeName(root, code.file);
  try {
    const scope = scopeOf(tree);
    const others =
      !casesFile.textWith || recorder
        ? NO_OTHERS
        : fields.edge
          ? { uses: usesAt(fields.edge, scope.version.tree, code), enums: {} }
          : usesFor(scope.version.tree, code, nameFor(code) ?? "subject");
    const open = (tried: Others): Promise<Opened> =>
      openScripted(scope, casesFile, { ...fields, ...tried, module: code.file }, pool.runners[0] as Runner);
    // The module may load where something that its tests use does not.
    const { suite, text, found } = await open(others).catch(async (error: unknown) => {
      if (!(error instanceof UserError) || others.uses.length === 0) throw error;
      await open(NO_OTHERS);
      const uses: Use[] = [];
      for (const use of others.uses)
        await open({ ...NO_OTHERS, uses: [use] }).then(
          () => uses.push(use),
          () => undefined,
        );
      return open({ ...others, uses });
    });
    const side = { suite, version: scope.version };
    const recorded = await recorder?.(side, text);
    if (recorder && !recorded) return { ...NOTHING, module };
    const pinned = await pinSuite(side, code.file, pool, options, recorded);
    if (pinned.scripts.length === 0) return { ...NOTHING, ...pinned, module };
    const kept = await keep(pinned, suite, casesFile.textWith?.(neededBy(pinned, found)), scope);
    const setUp = [
      ...addRunnerTest(root, suite.file.path, casesFile.style),
      ...protectMasters(root, ["*.approved.*"]),
    ];
    const changes = [...kept.changes, ...setUp];
    return {
      ...pinned,
      ...kept,
      module,
      id: casesFile.file,
      changes,
      variables: Object.keys(found.env),
      settings: suite.settings,
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...NOTHING, module, skipped: [{ name: module, reason: error.message }] };
  }
}

/** An import that no script needs would only break when its file moves. */
function neededBy({ scripts, dataClasses }: Pinned, found: Found): Found {
  const names = new Set(scripts.flatMap((input) => namesUsedIn(readScript(JSON.parse(input)))));
  const uses = found.uses.filter(({ name }) => names.has(name));
  const isGone = (name: string): boolean => !names.has(name) && found.uses.some((use) => use.name === name);
  const enums = Object.fromEntries(Object.entries(found.enums).filter(([, name]) => !isGone(name)));
  return { ...found, uses, enums, data: dataClasses };
}

/** A new cases file is only text until it has scripts, so that a pin which is cut short leaves nothing behind. */
async function openScripted(
  scope: Scope,
  { file: name, textWith }: PinnedFile,
  { secrets, uses, enums, edge, module }: CasesFields & Others & { module: string },
  runner: Runner,
): Promise<Opened> {
  const target = path.join(scope.project.root, name);
  if (textWith === undefined) {
    const suite = await openSuite(scope, suiteFileAt(scope, target), runner);
    if (suite.kind === "broken") throw new UserError(suite.crash.reason);
    if (!isSearchable(suite) || suite.settings.inputKind !== "script")
      throw new UserError(`${suite.file.id} does not export calls(…)`);
    return { suite, text: readSource(target), found: { ...NO_OTHERS, env: {} } };
  }
  const { tree } = scope.version;
  const { opened, supplies } = await openWithSupplies(
    async (supplies) => {
      const text = textWith({ ...supplies, uses, enums });
      const opened = await openUnwritten(scope, { path: target, text, id: stemOf(name) }, runner);
      return {
        opened,
        failure: opened.kind === "suite" ? undefined : opened.reason,
        files: runner.on(scope.version).importsOf({ path: target }),
      };
    },
    { tree, secrets, service: edge === "http" ? filesBehind(tree, module) : undefined },
  );
  if (opened.kind === "crashed") throw new UserError(opened.reason);
  const found = { ...supplies, uses, enums };
  return { suite: opened, text: textWith(found), found };
}

function suiteFileAt({ project }: Scope, casesFile: string): SuiteFile {
  const file = project.suiteFiles.find((each) => each.path === casesFile);
  if (file === undefined)
    throw new UserError(`check would not find ${relativeName(project.root, casesFile)}`);
  return file;
}

/** The scripts are written first. They do no harm alone, but a cases file without them would fail every check. */
async function keep(
  { scripts }: Pinned,
  suite: SearchableSuite,
  newText: string | undefined,
  { project: { root } }: Scope,
): Promise<Pick<PinnedModule, "added" | "changes" | "received" | "notes">> {
  const stored = new Set(suite.examples.flatMap(({ inputs }) => inputs));
  const added = scripts.filter((input) => !stored.has(input));
  const file = relativeName(root, suite.file.path);
  fs.mkdirSync(path.dirname(suite.file.path), { recursive: true });
  suite.keep(added);
  const change = newText === undefined ? leaveFile(file) : createFile(root, { file, text: newText });
  const scope = scopeOf({ root });
  const { cases } = await checkFile(scope, suiteFileAt(scope, suite.file.path), suite.runner);
  const action = stored.size === 0 ? "wrote" : added.length > 0 ? "extended" : "left";
  return {
    added: added.length,
    changes: [change, { file: `${suite.file.id}.inputs.json`, action }],
    received: cases.flatMap(({ mismatches }) =>
      mismatches.map(({ master }) => relativeName(root, master.received)),
    ),
    notes: [...new Set(cases.flatMap(({ notes = [] }) => notes))].filter((note) =>
      /^(?:secrets|own files)$/.test(note),
    ),
  };
}
