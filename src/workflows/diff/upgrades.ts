// The packages that two sides do not have alike.
import fs from "node:fs";
import path from "node:path";
import { both, type Both } from "../../core/both";
import { foldersUpTo } from "../../core/paths";
import { attempt, Thrown } from "../../core/print/reflection";
import { readSource } from "../../run/loader/files";
import type { Tree } from "../../run/versions/tree";
import { isFile } from "../../store/files";

export interface Upgrade {
  readonly name: string;
  readonly versions: Both<string>;
  /** Each side has its own. Otherwise only the manifests or the lockfiles differ. */
  readonly isInstalled: boolean;
}

type Versions = Partial<Record<string, string>>;

interface Manifest extends Partial<Record<"main" | "module" | "exports" | "bin", unknown>> {
  readonly version?: string;
  readonly dependencies?: Versions;
  readonly devDependencies?: Versions;
  readonly packages?: Partial<Record<string, Manifest>>;
}

/** One that is missing or damaged says nothing. */
export function manifestIn(folder: string, name = "package.json"): Manifest {
  const manifest = attempt(() => JSON.parse(readSource(path.join(folder, name))) as unknown);
  return manifest instanceof Thrown ? {} : (Object(manifest) as Manifest);
}

export function upgradesBetween(trees: Both<Tree>): Upgrade[] {
  const wanted = both((side) => {
    const { dependencies, devDependencies } = manifestIn(trees[side].root);
    return { ...devDependencies, ...dependencies };
  });
  const locks = both((side) => manifestIn(trees[side].root, "package-lock.json").packages);
  return Object.keys(wanted.after).flatMap((name) => {
    if (wanted.before[name] === undefined) return [];
    const folders = both(
      (side) => folderOf(name, trees[side].root) ?? folderOf(name, trees[side].lender ?? trees[side].root),
    );
    const isInstalled =
      folders.before !== folders.after && versionsUnder(folders.before) !== versionsUnder(folders.after);
    const versions = both(
      (side) =>
        (isInstalled ? manifestIn(folders[side] ?? "") : locks[side]?.[`node_modules/${name}`])?.version ??
        wanted[side][name] ??
        "",
    );
    return isInstalled || versions.before !== versions.after ? { name, versions, isInstalled } : [];
  });
}

function folderOf(name: string, from: string): string | undefined {
  const folder = foldersUpTo(path.parse(from).root, from)
    .sort((a, b) => b.length - a.length)
    .map((each) => path.join(each, "node_modules", name))
    .find((each) => isFile(path.join(each, "package.json")));
  return folder && fs.realpathSync(folder);
}

/** A package behaves otherwise if anything that it depends on does. */
function versionsUnder(top: string | undefined): string {
  const folders = new Set(top === undefined ? [] : [top]);
  const versions: string[] = [];
  for (const folder of folders) {
    const { version, dependencies = {} } = manifestIn(folder);
    versions.push(`${path.basename(folder)}@${version}`);
    for (const name of Object.keys(dependencies)) folders.add(folderOf(name, folder) ?? folder);
  }
  return [...new Set(versions)].sort().join();
}
