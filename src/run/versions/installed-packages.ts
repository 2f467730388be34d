import fs from "node:fs";
import path from "node:path";
import { foldersUpTo, relativeName } from "../../core/paths";
import { withUnixLineEnds } from "../../core/saved-text";
import { isInstalled } from "../loader/files";
import { copyFolder } from "./copy-folder";
import type { Copy } from "./tree";

const LOCKFILES = ["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock"];

/** Gives a folder of the copy the packages that are installed in the original's. */
export function lendPackages(copy: Copy, folder: string): void {
  const modules = path.join(folder, "node_modules");
  const installed = originalOf(copy, modules);
  if (fs.existsSync(modules) || !fs.existsSync(installed)) return;
  const links = packagesIn(installed).map((name) => ({
    name,
    workspace: workspaceAt(copy, path.join(installed, name)),
  }));
  if (links.every(({ workspace }) => workspace === undefined)) return link(modules, installed);
  for (const { name, workspace } of links)
    link(path.join(modules, name), workspace ?? path.join(installed, name));
}

/** The same, as files of its own, for a build that may replace them or write among them. */
export function copyPackages(copy: Copy, folder: string): void {
  const modules = path.join(folder, "node_modules");
  const installed = originalOf(copy, modules);
  if (!fs.existsSync(modules) && fs.existsSync(installed)) copyFolder(installed, modules, [copy]);
}

/** The lockfiles, from `folder` up to the top of the copy, that differ from the original's. */
export function differingLockfiles(copy: Copy, folder: string): string[] {
  const textOf = (file: string): string => withUnixLineEnds(fs.readFileSync(file, "utf8"));
  return foldersUpTo(copy.at, folder)
    .flatMap((each) => LOCKFILES.map((name) => path.join(each, name)))
    .filter((file) => fs.existsSync(file))
    .filter(
      (file) => !fs.existsSync(originalOf(copy, file)) || textOf(file) !== textOf(originalOf(copy, file)),
    )
    .map((file) => relativeName(copy.at, file));
}

function originalOf({ at, of }: Copy, file: string): string {
  return path.join(of, path.relative(at, file));
}

function packagesIn(modules: string): string[] {
  return fs.readdirSync(modules, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isFile()) return [];
    if (!entry.name.startsWith("@") || !entry.isDirectory()) return [entry.name];
    return fs.readdirSync(path.join(modules, entry.name)).map((name) => path.join(entry.name, name));
  });
}

/** A link into the repository would lead to today's code, and hide every change in it. */
function workspaceAt({ at, of }: Copy, installed: string): string | undefined {
  if (!fs.lstatSync(installed).isSymbolicLink() || !fs.existsSync(installed)) return undefined;
  const target = fs.realpathSync(installed) + path.sep;
  return target.startsWith(of + path.sep) && !isInstalled(target)
    ? path.join(at, path.relative(of, target))
    : undefined;
}

function link(from: string, to: string): void {
  fs.mkdirSync(path.dirname(from), { recursive: true });
  // Windows lets anyone make a junction.
  fs.symlinkSync(to, from, "junction");
}
