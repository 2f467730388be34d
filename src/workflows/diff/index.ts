import { availableParallelism } from "node:os";
import path from "node:path";
import { both, SIDE_NAMES, type Both } from "../../core/both";
import { lazy } from "../../core/lazy";
import { relativeName } from "../../core/paths";
import { isSourceFile } from "../../run/loader/files";
import { Pool } from "../../run/process/pool";
import { build } from "../../run/versions/build";
import { openTree, type NamedTree } from "../../run/versions/open-tree";
import { relocated } from "../../run/versions/tree";
import { ChangedCode } from "../../search/changed-code";
import { isFile } from "../../store/files";
import { sourceOf } from "../../suites/open";
import { filesToOpen, scopeOf, type Scope } from "../../suites/scope";
import { isInShard } from "../../suites/selection";
import { Refusal } from "../refusal";
import { compareProjects, compareThrough } from "./compare-projects";
import type { CompareOptions } from "./comparison";
import { merged, type Findings } from "./findings";
import type { ModuleComparison } from "./open-modules";
import {
  missedCodeIn,
  otherChangesOf,
  reachOfChanges,
  withoutMissedLines,
  type ChangeReach,
  type MissedCode,
  type OtherChanges,
} from "./reach";
import { projectFilesOf, retypedAmong, type ProjectFiles } from "./source-files";
import { upgradesBetween, type Upgrade } from "./upgrades";

const changedModules = lazy(() => require("./compare-changed") as typeof import("./compare-changed"));
const modules = lazy(() => require("./compare-modules") as typeof import("./compare-modules"));

interface DiffOptions extends CompareOptions {
  readonly before: string;
  readonly after?: string;
  readonly filters: readonly string[];
  /** Leave the cases aside, and drive the changed modules, or else these. */
  readonly changed?: boolean;
  readonly modules: readonly string[];
  readonly build?: string;
  readonly timeoutMs: number;
}

export interface DiffResult extends Findings, OtherChanges {
  /** The changed files that need no search. */
  readonly proved: readonly string[];
  /** The user has chosen what to compare, and need not mean all that has changed. */
  readonly isNarrowed: boolean;
  readonly seed: number;
  readonly trees: Both<Pick<NamedTree, "label" | "staleLockfiles" | "lentSettings">>;
  readonly reach: ChangeReach;
  readonly missedCode: readonly MissedCode[];
}

/** Compares the behaviour of two trees, or of two files. `here` is the folder that the user is in. */
export async function diff(here: string, options: DiffOptions): Promise<DiffResult> {
  const pair = pairOfFiles(here, options);
  const trees = await openTrees(here, options, pair);
  // A runner keeps a process busy for each tree, and two files share a tree.
  const pool = new Pool(options.timeoutMs, (pair ? 2 : 1) * Math.ceil(availableParallelism() / 2));
  try {
    for (const side of pair ? (["after"] as const) : SIDE_NAMES)
      if (options.build !== undefined) await build(trees[side], options.build);
    const filters = options.filters.map((filter) => relocated(trees.after, filter));
    const scopes = { before: scopeOf(trees.before), after: scopeOf(trees.after, filters) };
    const changes = new ChangedCode(trees);
    const own = SIDE_NAMES.find((side) => trees[side].isWorkingTree);
    const files = pair ? { sources: [pair.after], others: [] } : projectFilesOf(changes.roots, here, own);
    const upgrades = pair ? [] : upgradesBetween(trees);
    for (const names of pair ? [pair] : retypedAmong(files.sources, changes.roots)) changes.pair(names);
    for (const name of files.sources) changes.named(name);
    const runners = both((side) =>
      pool.runners.filter((_, at) => !pair || at % 2 === SIDE_NAMES.indexOf(side)),
    );
    const findings = pair
      ? merged([await modules().compareModule({ scopes, runners, changes, options }, pair)])
      : await compareTrees(here, { scopes, runners, changes, options, files, upgrades }, pool);
    const others = otherChangesOf(changes, files, upgrades, findings);
    const reach = reachOfChanges(changes, findings, others.unread);
    const differences = findings.differences.map((each) => withoutMissedLines(each, reach));
    return {
      ...findings,
      ...others,
      differences,
      proved: changes.proved,
      isNarrowed: options.filters.length + options.modules.length > 0 || options.shard !== undefined,
      seed: options.seed,
      trees,
      reach,
      missedCode: missedCodeIn(changes, reach),
    };
  } finally {
    pool.close();
    for (const side of SIDE_NAMES) trees[side].close();
  }
}

async function openTrees(here: string, options: DiffOptions, pair?: Both<string>): Promise<Both<NamedTree>> {
  const folders = SIDE_NAMES.flatMap((side) => (pair ? [] : path.resolve(here, options[side] ?? "")));
  const forBuild = options.build === undefined ? undefined : { leftOut: folders };
  if (!pair)
    return {
      before: await openTree(here, options.before, forBuild),
      after: await openTree(here, options.after, forBuild),
    };
  const tree = await openTree(here, undefined, forBuild);
  return both((side) => ({ ...tree, label: pair[side] }));
}

type TreeComparison = ModuleComparison & {
  readonly options: DiffOptions;
  readonly files: ProjectFiles;
  readonly upgrades: readonly Upgrade[];
};

async function compareTrees(here: string, comparison: TreeComparison, pool: Pool): Promise<Findings> {
  const { scopes, changes, options } = comparison;
  const isOwn = (name: string): boolean => isInShard(name, options.shard);
  const usesCases = !options.changed && options.modules.length === 0;
  for (const { version, project } of usesCases ? Object.values(scopes) : [])
    pool.warmUp(
      version.tree,
      project.suiteFiles
        .filter(({ isSearchable }) => isSearchable)
        .slice(0, 1)
        .map(sourceOf),
    );
  if (options.modules.length > 0) {
    const names = options.modules.map((name) => moduleNamed(name, here, comparison)).filter(isOwn);
    return merged([...(await modules().compareModules(comparison, names)).values()]);
  }

  const hasCases = ({ project }: Scope): boolean => project.suiteFiles.length > 0;
  const isOld = SIDE_NAMES.every(
    (side) => scopes[side].version.tree.copy?.at !== undefined && !hasCases(scopes[side]),
  );
  const source = usesCases && isOld ? scopeOf({ root: here }, options.filters) : scopes.after;
  const needsNoCases =
    options.changed ||
    (!hasCases(source) && options.filters.length === 0 && comparison.files.sources.length > 0);
  if (needsNoCases) {
    const { files, upgrades } = comparison;
    const isIdle = changes.files.length + files.others.length + upgrades.length === 0;
    return isIdle ? merged([]) : changedModules().compareChanged(comparison, files, upgrades);
  }

  const files = filesToOpen(source, options.after ?? here).filter(({ id }) => isOwn(id));
  const findings =
    source === scopes.after
      ? await compareProjects(scopes, files, pool, options, changes)
      : await compareThrough(source, scopes, files, pool, options, changes);
  if (findings.problems.length + findings.inputsTried === 0 && !options.shard && !options.allowance?.isSpent)
    throw new Refusal({ kind: "nothing to compare" });
  return findings;
}

function pairOfFiles(
  here: string,
  { before, after, filters, changed, modules: named }: DiffOptions,
): Both<string> | undefined {
  const isSource = (name = ""): boolean => isSourceFile(name) && isFile(path.resolve(here, name));
  if (!isSource(before) && !isSource(after)) return undefined;
  if (
    after === undefined ||
    !isSource(before) ||
    !isSource(after) ||
    changed ||
    filters.length + named.length > 0
  )
    throw new Refusal({ kind: "not two files", file: isSource(before) ? before : (after ?? "") });
  return both((side) => relativeName(here, path.resolve(here, side === "before" ? before : after)));
}

function moduleNamed(given: string, here: string, { changes: { roots } }: TreeComparison): string {
  const name = relativeName(here, path.resolve(here, given));
  const side = SIDE_NAMES.find((each) => !isSourceFile(name) || !isFile(path.join(roots[each], name)));
  if (side !== undefined) throw new Refusal({ kind: "no such module", file: given, side });
  return name;
}
