import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { foldersUpTo, isInside } from "../../core/paths";
import { isFolder } from "../../store/files";
import { commitOf, repositoryAround, requireCommit, type Repository } from "./git";
import { temporaryFolder } from "../process/temporary-folder";
import { copyFolder } from "./copy-folder";
import { exportCommit } from "./export-commit";
import { copyPackages, differingLockfiles, lendPackages } from "./installed-packages";
import { lendSettings } from "./own-settings";
import type { Tree } from "./tree";

/** A tree that the user has named. Its root answers to the folder that the user is in. */
export interface NamedTree extends Tree {
  readonly label: string;
  /** It is the working tree or a copy of that, and so has what git ignores. */
  readonly isWorkingTree?: boolean;
  /** Its lockfiles that do not describe the packages that it will run with. */
  readonly staleLockfiles: readonly string[];
  /** The files of settings that it was given from the working tree. */
  readonly lentSettings?: readonly string[];
  readonly close: () => void;
}

type Unnamed = Omit<NamedTree, "label">;

/** A tree that a build will run in is always a copy, with packages of its own. */
interface ForBuild {
  /** The other side's folder, which may lie inside this one. */
  readonly leftOut: readonly string[];
}

/** `name` is a git revision or a folder. Without one, it is the working tree. */
export async function openTree(here: string, name: string | undefined, build?: ForBuild): Promise<NamedTree> {
  const inFolder = (folder: string): Promise<Unnamed> | Unnamed =>
    build ? copiedTree(folderTree(here, folder), here, build) : folderTree(here, folder);
  if (name === undefined) return { ...(await inFolder(here)), label: "the working tree" };
  const folder = path.resolve(here, name);
  const namesAFolder = name !== "" && isFolder(folder);
  const [commit, repository] = await Promise.all([
    commitOf(here, name),
    repositoryAround(here).catch((error: unknown) => ({ cause: messageOf(error) })),
  ]);
  if (namesAFolder && commit !== undefined) {
    throw new UserError(`"${name}" is both a folder and a git revision. Write ./${name} or ${name}~0.`);
  }
  if (namesAFolder) return { ...(await inFolder(fs.realpathSync(folder))), label: name };
  if ("cause" in repository) {
    throw new UserError(
      `"${name}" is not a folder, and no git repository can be read here: ${repository.cause}\nCommit the code before you change it, or name a folder that holds the old code.`,
    );
  }
  const known = commit ?? (await requireCommit(here, name, ", nor a folder"));
  return { ...(await commitTree(here, repository, known, build)), label: name };
}

function folderTree(here: string, root: string): Unnamed {
  const close = (): void => undefined;
  if (root === here) return { root, isWorkingTree: true, staleLockfiles: [], close };
  const copy = widestCopy(root, here) ?? { at: root, of: here };
  const hasOwnPackages = fs.existsSync(path.join(root, "node_modules"));
  return {
    root,
    lender: here,
    copy,
    staleLockfiles: hasOwnPackages ? [] : differingLockfiles(copy, root),
    close,
  };
}

async function copiedTree(tree: Unnamed, here: string, { leftOut }: ForBuild): Promise<Unnamed> {
  const { top } = await repositoryAround(here).catch(() => ({ top: here }));
  const { at: original, of } = tree.copy ?? { at: top, of: top };
  const folder = temporaryFolder();
  const copy = { at: path.join(folder.path, path.basename(of)), of };
  const root = path.join(copy.at, path.relative(original, tree.root));
  copyFolder(
    original,
    copy.at,
    [copy],
    leftOut.filter((each) => !isInside(tree.root, each)),
  );
  for (const each of foldersUpTo(copy.at, root)) copyPackages(copy, each);
  return { ...tree, root, lender: here, copy, close: folder.remove };
}

/** `old/packages/app` stands for `packages/app`, and so `old` for the project above it. */
function widestCopy(at: string, of: string): Tree["copy"] {
  const hasParentsAlike = path.basename(at) === path.basename(of) && path.dirname(of) !== os.homedir();
  const wider =
    hasParentsAlike && path.dirname(of) !== of ? widestCopy(path.dirname(at), path.dirname(of)) : undefined;
  const isProject = [".git", "package.json"].some((name) => fs.existsSync(path.join(of, name)));
  return wider ?? (isProject ? { at, of } : undefined);
}

async function commitTree(
  here: string,
  { top, prefix }: Repository,
  commit: string,
  build?: ForBuild,
): Promise<Unnamed> {
  const folder = temporaryFolder();
  // The name is kept, since code may print it.
  const copy = { at: path.join(folder.path, path.basename(top)), of: top };
  const root = path.resolve(copy.at, prefix);
  const files = await exportCommit(top, commit, copy.at);
  fs.mkdirSync(root, { recursive: true });
  const packages = files
    .filter((file) => path.basename(file) === "package.json")
    .map((file) => path.dirname(file));
  for (const each of new Set([...foldersUpTo(copy.at, root), ...packages]))
    (build ? copyPackages : lendPackages)(copy, each);
  const [staleLockfiles, lentSettings] = [differingLockfiles(copy, root), await lendSettings(copy)];
  return { root, lender: here, copy, staleLockfiles, lentSettings, close: folder.remove };
}
