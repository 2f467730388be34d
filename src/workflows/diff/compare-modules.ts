// A comparison that needs no cases: it calls modules' exports as `pin` would, through cases files that are never written.
import path from "node:path";
import { both, bothAtOnce, SIDE_NAMES, type Both, type SideName } from "../../core/both";
import { parseCode, type Code } from "../../core/code/syntax";
import { UserError } from "../../core/errors";
import { crash, type Crash } from "../../core/outputs";
import { readSource } from "../../run/loader/files";
import type { Runner } from "../../run/runner";
import type { ChangedCode } from "../../search/changed-code";
import { exportsOf } from "../../search/kinds/scripts";
import { renamedBetween } from "../../search/policies/overlooked";
import { traceFiles } from "../../search/reach";
import type { Side } from "../../search/side";
import { isFile } from "../../store/files";
import { openUnwritten } from "../../suites/open";
import type { Scope } from "../../suites/scope";
import type { SearchableSuite } from "../../suites/suite";
import { nameFor } from "../pin/cases-file";
import { openWithVariables, type Variables } from "../pin/variables";
import { casesStyle, specifierFor } from "../init/file-style";
import { callsStarter } from "../init/starters";
import { compareSuite } from "./compare-suite";
import type { CompareOptions } from "./comparison";
import { merged, type Findings } from "./findings";
import { importersOf } from "./source-files";

export interface ModuleComparison {
  readonly scopes: Both<Scope>;
  /** The first runs each side, and the others help. */
  readonly runners: Both<readonly Runner[]>;
  readonly changes: ChangedCode;
  readonly options: CompareOptions;
}

const MIN_SCRIPTS = 1500;

/** Drives the changed modules, and the callers of whatever cannot be called alike on both sides. */
export async function compareChanged(
  comparison: ModuleComparison,
  sourceFiles: readonly string[],
): Promise<Findings> {
  const { scopes, changes } = comparison;
  const isOn = (side: SideName, name: string): boolean => isFile(path.join(changes.roots[side], name));
  const modules = sourceFiles.filter(
    (name) => !name.endsWith(".json") && SIDE_NAMES.every((side) => isOn(side, name)),
  );
  const changed = sourceFiles.filter((name) =>
    name.endsWith(".json") ? isRewritten(changes, name) : changes.named(name),
  );
  const caveats = changed.flatMap((id) => {
    const [side, other] = SIDE_NAMES.filter((each) => isOn(each, id));
    return side && !other && !id.endsWith(".json") ? { id, kind: "one-sided module" as const, side } : [];
  });
  const direct = await compareModules(
    comparison,
    changed.filter((name) => modules.includes(name)),
    true,
  );
  const indirect = [
    ...direct.exports.map(({ id }) => id),
    ...changed.filter((name) => !modules.includes(name)),
  ];
  const others = modules.filter((name) => !changed.includes(name));
  const callers = SIDE_NAMES.flatMap((side) => importersOf(indirect, others, scopes[side].version.tree));
  return merged([{ caveats }, direct, await compareModules(comparison, [...new Set(callers)], true)]);
}

/** JSON counts as changed code only once something has loaded it. */
function isRewritten({ roots }: ChangedCode, name: string): boolean {
  const files = both((side) => path.join(roots[side], name));
  return (
    !SIDE_NAMES.every((side) => isFile(files[side])) || readSource(files.before) !== readSource(files.after)
  );
}

/** With `mayPassOver`, a module that loads on neither side is a note, and not a problem. */
export async function compareModules(
  comparison: ModuleComparison,
  names: readonly string[],
  mayPassOver = false,
): Promise<Findings> {
  const { scripts = comparison.options.runs } = comparison.options;
  const share = Math.min(scripts, Math.max(MIN_SCRIPTS, Math.ceil((2 * scripts) / names.length)));
  const parts: Partial<Findings>[] = [];
  for (const name of names) {
    const found = await compareModule(
      { ...comparison, options: { ...comparison.options, scripts: share } },
      both(() => name),
    );
    const [problem] = found.problems ?? [];
    const isPassedOver =
      mayPassOver && problem !== undefined && problem.side === undefined && !found.inputsTried;
    parts.push(
      isPassedOver ? { caveats: [{ id: name, kind: "not driven", reason: problem.crash.reason }] } : found,
    );
  }
  return merged(parts);
}

export async function compareModule(
  comparison: ModuleComparison,
  names: Both<string>,
): Promise<Partial<Findings>> {
  const id = names.after;
  try {
    const opened = await openModules(comparison, names);
    const failed = SIDE_NAMES.filter((side) => "reason" in opened[side]);
    if (failed[0])
      return {
        problems: [
          { id, side: failed[1] ? undefined : failed[0], crash: opened[failed.at(-1) as SideName] as Crash },
        ],
      };
    const sides = hidingRenamedClasses(opened as Both<Side<SearchableSuite>>, comparison.changes);
    return withoutNoise(
      id,
      await compareSuite(sides.after.suite, sides, comparison.options, comparison.changes),
    );
  } catch (error) {
    if (error instanceof UserError) return { problems: [{ id, crash: crash(error.message) }] };
    throw error;
  }
}

async function openModules(
  { scopes, runners, changes }: ModuleComparison,
  names: Both<string>,
): Promise<Both<Side<SearchableSuite> | Crash>> {
  const code = both((side) => codeAt(path.resolve(changes.roots[side], names[side])));
  const [ownName] = [code.before, code.after]
    .flatMap((each) => nameFor(each) ?? [])
    .sort((a, b) => Number(a.length < 3) - Number(b.length < 3));
  const files: string[] = [];
  const open = (
    env: Variables,
    name: string | undefined,
    members?: Both<string | undefined>,
  ): Promise<Both<Side<SearchableSuite> | Crash>> =>
    bothAtOnce(async (side) => {
      const { version } = scopes[side];
      const file = casesFileFor(version.tree.root, code[side], { name, env }, members?.[side]);
      const [runner, ...helpers] = runners[side] as [Runner, ...Runner[]];
      const suite = await openUnwritten(scopes[side], { ...file, id: names.after }, runner);
      if (suite.kind === "suite") return { suite, version, helpers };
      files.push(...runner.on(version).importsOf(file));
      return suite;
    });
  const { opened, env } = await openWithVariables(async (env) => {
    const opened = await open(env, ownName);
    return { opened, files, hasLoaded: SIDE_NAMES.every((side) => "suite" in opened[side]) };
  });
  if (names.before === names.after || "reason" in opened.before || "reason" in opened.after) return opened;

  const lone = await bothAtOnce((side) => loneExportOf(opened[side] as Side));
  if (lone.before === undefined || lone.after === undefined) return opened;
  return open(
    env,
    lone.after || lone.before || ownName,
    both((side) => lone[side] || undefined),
  );
}

function hidingRenamedClasses(
  sides: Both<Side<SearchableSuite>>,
  changes: ChangedCode,
): Both<Side<SearchableSuite>> {
  const loaded = both((side) => sides[side].suite.filesUnderTest(sides[side].version));
  const renamedClasses = [
    ...changes.among(loaded).map(({ code }) => both((side) => (code[side] ? [code[side]] : []))),
    both((side) => traceFiles(loaded[side])),
  ].flatMap(renamedBetween);
  return both((side) => ({ ...sides[side], suite: sides[side].suite.under({ renamedClasses }) }));
}

/** Its name, which is empty for a default export. */
async function loneExportOf(side: Side): Promise<string | undefined> {
  const names = (await exportsOf(side)).members.map(({ path: [first = ""] }) =>
    first === "default" ? "" : first,
  );
  const [lone, other] = new Set(names.filter((name) => name !== "__esModule"));
  return other === undefined ? lone : undefined;
}

/** One that cannot be parsed is still loaded, so that the loader says what is wrong with it. */
function codeAt(file: string): Code {
  return parseCode(file, readSource(file)) ?? (parseCode(file, "") as Code);
}

function casesFileFor(
  root: string,
  { file, program }: Code,
  { name, env }: { name?: string; env: Variables },
  member?: string,
): { path: string; text: string } {
  const style = casesStyle(root, file, program);
  const casesFile = `${file}${member === undefined ? "" : ".lone"}.${name ?? "subject"}.cases${style.extension}`;
  const isAssigned = program.body.some(({ type }) => type === "TSExportAssignment");
  const specifier = style.isTyped ? `./${path.basename(file)}` : specifierFor(file, casesFile, style);
  return { path: casesFile, text: callsStarter({ specifier, isAssigned, member }, { name, env }, style) };
}

/** Nobody asked for these inputs, so one whose output varies by itself is no failure. */
function withoutNoise(id: string, findings: Findings): Findings {
  const differences = findings.differences.map((each) => ({ ...each, home: "pin" as const }));
  const counts = differences.length === 0 ? { inputsDiffering: 0, distinctDiffering: 0 } : {};
  const noise = findings.unstable.map(({ input }) => ({ id, rule: "varying" as const, what: [input] }));
  return {
    ...findings,
    ...counts,
    differences,
    unstable: [],
    overlooked: [...findings.overlooked, ...noise],
  };
}
