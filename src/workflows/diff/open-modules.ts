// Opens a module on both sides as `pin` would, through cases files that are never written.
import path from "node:path";
import { both, bothAtOnce, SIDE_NAMES, type Both, type SideName } from "../../core/both";
import { renamesBetween } from "../../core/code/renames";
import { parseCode, type Code } from "../../core/code/syntax";
import type { Crash } from "../../core/outputs";
import { relativeName } from "../../core/paths";
import { readSource } from "../../run/loader/files";
import type { Runner } from "../../run/runner";
import type { ChangedCode } from "../../search/changed-code";
import { exportsOf } from "../../search/kinds/scripts";
import { originOf } from "../../search/knowledge/links";
import { textsOf } from "../../search/knowledge/project-texts";
import type { Use } from "../../search/knowledge/scenes";
import { traceFiles } from "../../search/reach";
import type { Side } from "../../search/side";
import { isFile } from "../../store/files";
import { openUnwritten } from "../../suites/open";
import type { Scope } from "../../suites/scope";
import type { SearchableSuite } from "../../suites/suite";
import { casesStyle, specifierFor } from "../init/file-style";
import { callsStarter } from "../init/starters";
import { nameFor, surroundingsFor } from "../pin/cases-file";
import { spyNameFor } from "../pin/mocks";
import { canImport, filesBehind, needsOf, type Needs } from "../pin/surroundings";
import { throwingImportsOf, usesAt, usesFor } from "../pin/uses";
import { openWithSupplies, type Supplies } from "../pin/variables";
import type { CompareOptions } from "./comparison";
import type { Caveat } from "./findings";
import type { ImportGraph } from "./import-graph";
import { withRequestsAlike } from "./request-clients";

export interface ModuleComparison {
  readonly scopes: Both<Scope>;
  /** The first runs each side, and the others help. */
  readonly runners: Both<readonly Runner[]>;
  readonly changes: ChangedCode;
  readonly options: CompareOptions;
  /** Other modules' exports that scripts are not to call. */
  readonly unusable?: readonly string[];
  readonly graph?: ImportGraph;
  /** The application in which a change to several modules comes together. */
  readonly application?: string;
}

type Opened = Both<Side<SearchableSuite> | Crash>;

/** What the cases files say. Files are named from the project's root. */
interface Fields extends Partial<Supplies>, Needs {
  readonly name?: string;
  readonly uses?: readonly Use[];
  readonly standIns?: readonly string[];
  /** The lone export that each side is to stand for. */
  readonly members?: Both<string | undefined>;
}

export async function openModules(
  comparison: ModuleComparison,
  names: Both<string>,
  member?: string,
): Promise<{ opened: Opened; caveats: Caveat[]; uses: readonly Use[] }> {
  const { scopes, changes } = comparison;
  const code = both((side) => codeAt(path.resolve(changes.roots[side], names[side])));
  const [name] = [code.before, code.after]
    .flatMap((each) => nameFor(each) ?? [])
    .sort((a, b) => Number(a.length < 3) - Number(b.length < 3));
  const isOneTree = changes.roots.before === changes.roots.after;
  const unchanged = (files: readonly string[]): string[] =>
    files.map((file) => relativeName(changes.roots.after, file)).filter((each) => !changes.named(each));
  const { tree } = scopes.after.version;
  const needs = needsOf(tree, code.after);
  const files = needs.files?.map(
    (pair) => pair.map((file) => relativeName(tree.root, file)) as [string, string],
  );
  // An application may have moved to another file, and still be exported from this one.
  const edge =
    needs.edge ?? (needsOf(scopes.before.version.tree, code.before).edge === "http" ? "http" : undefined);
  const hasDom = edge !== "react" || canImport(tree, "jsdom", code.after.file);
  const open = (edge: Needs["edge"]): ReturnType<typeof openWith> =>
    openWith(comparison, code, {
      ...needs,
      edge,
      files,
      name,
      members: both(() => member),
      uses: isOneTree || member ? [] : sharedUses(comparison, code.after, name, edge),
      standIns: unchanged(throwingImportsOf(tree, code.after)),
    });
  let found = await open(hasDom && !member ? edge : undefined);
  // It may only look like a service. Inside a project, a router may also have become a function that makes one.
  const failures = SIDE_NAMES.filter((side) => "reason" in found.opened[side]).length;
  const isInner = comparison.graph?.isOffered(names.after) === false;
  if (edge === "http" && failures > (isInner ? 0 : 1)) found = await open(undefined);
  const { uses = [] } = found.fields;
  // The module may load where something that its tests use does not.
  if (!hasLoaded(found.opened) && uses.length > 0) {
    const failing = await failingAmong(
      comparison,
      uses.map(({ file }) => file),
    );
    found = await openWith(comparison, code, {
      ...found.fields,
      uses: uses.filter(({ file }) => !failing.includes(file)),
    });
  }
  if (SIDE_NAMES.every((side) => "reason" in found.opened[side])) {
    const standIns = await failingAmong(
      comparison,
      unchanged(textsOf(tree).sources.importedBy(code.after.file)),
    );
    if (standIns.length > 0) found = await openWith(comparison, code, { ...found.fields, standIns });
  }
  const { fields } = found;
  const opened =
    isOneTree && hasLoaded(found.opened) ? await pairedLoneExports(comparison, code, found) : found.opened;
  const [id, variables] = [names.after, Object.keys(fields.env ?? {})];
  const caveats: Caveat[] = [
    ...(fields.standIns ?? []).map((file) => ({ id, kind: "stand-in", file }) as const),
    ...(variables.length > 0 ? [{ id, kind: "variables", names: variables } as const] : []),
  ];
  return hasLoaded(opened)
    ? { opened: withRequestsAlike(underNewNames(opened)), caveats, uses }
    : { opened, caveats: [], uses };
}

export function hasEdge({ scopes, changes }: ModuleComparison, name: string): boolean {
  return (
    needsOf(scopes.after.version.tree, codeAt(path.resolve(changes.roots.after, name))).edge !== undefined
  );
}

export function hasLoaded(opened: Opened): opened is Both<Side<SearchableSuite>> {
  return SIDE_NAMES.every((side) => "suite" in opened[side]);
}

async function openWith(
  { scopes, runners, changes }: ModuleComparison,
  code: Both<Code>,
  fields: Fields,
): Promise<{ opened: Opened; fields: Fields }> {
  const [id, files] = [relativeName(changes.roots.after, code.after.file), [] as string[]];
  const { tree } = scopes.after.version;
  const { opened, supplies } = await openWithSupplies(
    async (supplies) => {
      const opened = await bothAtOnce(async (side) => {
        const { version } = scopes[side];
        const file = casesFileFor(version.tree.root, code[side], { ...fields, ...supplies }, side);
        const [runner, ...helpers] = runners[side] as [Runner, ...Runner[]];
        const suite = await openUnwritten(scopes[side], { ...file, id }, runner);
        if (suite.kind === "suite") return { suite, version, helpers };
        files.push(...runner.on(version).importsOf(file));
        return suite;
      });
      return { opened, files, failure: Object.values(opened).find((each) => "reason" in each)?.reason };
    },
    { tree, service: fields.edge === "http" ? filesBehind(tree, code.after.file) : undefined },
  );
  return { opened, fields: { ...fields, ...supplies } };
}

/** What scripts need from other modules, as far as the old side has it too. */
function sharedUses(
  { scopes, changes, options, unusable }: ModuleComparison,
  code: Code,
  name = "subject",
  edge?: Needs["edge"],
): Use[] {
  const { tree } = scopes.after.version;
  return (edge ? usesAt(edge, tree, code) : usesFor(tree, code, name, options.focus).uses).flatMap((use) => {
    const file = relativeName(changes.roots.after, use.file);
    const old = { ...use, file: path.join(changes.roots.before, file) };
    const isThere =
      isFile(old.file) && (use.exported === "*" || use.package || originOf(scopes.before.version.tree, old));
    return isThere && !unusable?.includes(use.name) ? { ...use, file } : [];
  });
}

/** The modules that do not load by themselves, as one does that needs a database. */
async function failingAmong(comparison: ModuleComparison, names: readonly string[]): Promise<string[]> {
  const failing: string[] = [];
  for (const name of new Set(names)) {
    const code = both((side) => codeAt(path.join(comparison.changes.roots[side], name)));
    if (!hasLoaded((await openWith(comparison, code, {})).opened)) failing.push(name);
  }
  return failing;
}

async function pairedLoneExports(
  comparison: ModuleComparison,
  code: Both<Code>,
  { opened, fields }: { opened: Opened; fields: Fields },
): Promise<Opened> {
  const lone = await bothAtOnce((side) => loneExportOf(opened[side] as Side));
  if (lone.before === undefined || lone.after === undefined) return opened;
  const [name, members] = [lone.after || lone.before || fields.name, both((side) => lone[side] || undefined)];
  return (await openWith(comparison, code, { ...fields, name, members })).opened;
}

/** Its name, which is empty for a default export. */
async function loneExportOf(side: Side): Promise<string | undefined> {
  const names = (await exportsOf(side)).members.map(({ path: [first = ""] }) =>
    first === "default" ? "" : first,
  );
  const [lone, other] = new Set(names.filter((name) => name !== "__esModule"));
  return other === undefined ? lone : undefined;
}

/** A transcript names each object's class, and a refactor may rename one. */
function underNewNames({ before, after }: Both<Side<SearchableSuite>>): Both<Side<SearchableSuite>> {
  const codeOf = ({ suite, version }: Side<SearchableSuite>): Code[] =>
    traceFiles(suite.filesUnderTest(version));
  const renamedClasses = renamesBetween({ before: codeOf(before), after: codeOf(after) });
  return { before: { ...before, suite: before.suite.under({ renamedClasses }) }, after };
}

/** One that cannot be parsed is still loaded, so that the loader says what is wrong with it. */
function codeAt(file: string): Code {
  return (isFile(file) ? parseCode(file, readSource(file)) : undefined) ?? (parseCode(file, "") as Code);
}

function casesFileFor(
  root: string,
  { file, program }: Code,
  { name, env, environment, uses = [], standIns = [], members, ...needs }: Fields,
  side: SideName,
): { path: string; text: string } {
  const [style, member] = [casesStyle(root, file, program), members?.[side]];
  const casesFile = `${file}${member === undefined ? "" : ".lone"}.${name ?? "subject"}.cases${style.extension}`;
  const isAssigned = program.body.some(({ type }) => type === "TSExportAssignment");
  const specifier = style.isTyped ? `./${path.basename(file)}` : specifierFor(file, casesFile, style);
  const pathTo = (other: string): string => specifierFor(path.join(root, other), casesFile, style);
  const fields = {
    name,
    env,
    environment,
    ...surroundingsFor(
      {
        ...needs,
        files: needs.files?.map(([own, example]) => [path.join(root, own), path.join(root, example)]),
      },
      casesFile,
    ),
    uses: uses.map((use) => ({ ...use, specifier: use.package ?? pathTo(use.file) })),
    spies: standIns.map((other) => [pathTo(other), spyNameFor(other)] as const),
  };
  return { path: casesFile, text: callsStarter({ specifier, isAssigned, member }, fields, style) };
}
