import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { isFolder } from "../../store/files";
import { commitOf, git, requireCommit } from "./git";
import { temporaryFolder } from "../process/temporary-folder";
import { exportCommit } from "./export-commit";
import { differingLockfiles, foldersUpTo, lendPackages } from "./installed-packages";
import type { Tree } from "./tree";

/** A tree that the user has named. Its root answers to the folder that the user is in. */
export interface NamedTree extends Tree {
  readonly label: string;
  /** Its lockfiles that do not describe the packages that it will run with. */
  readonly staleLockfiles: readonly string[];
  readonly close: () => void;
}

/** `name` is a git revision or a folder. Without one, it is the working tree. */
export async function openTree(here: string, name: string | undefined): Promise<NamedTree> {
  if (name === undefined) return { ...folderTree(here, here), label: "the working tree" };
  const folder = path.resolve(here, name);
  const namesAFolder = name !== "" && isFolder(folder);
  const [commit, top] = await Promise.all([
    commitOf(here, name),
    git(here, ["rev-parse", "--show-toplevel"]).catch((error: unknown) => ({ cause: messageOf(error) })),
  ]);
  if (namesAFolder && commit !== undefined) {
    throw new UserError(`"${name}" is both a folder and a git revision. Write ./${name} or ${name}~0.`);
  }
  if (namesAFolder) return { ...folderTree(here, fs.realpathSync(folder)), label: name };
  if (typeof top !== "string") {
    throw new UserError(
      `"${name}" is not a folder, and no git repository can be read here: ${top.cause}\nCommit the code before you change it, or name a folder that holds the old code.`,
    );
  }
  const known = commit ?? (await requireCommit(here, name, ", nor a folder"));
  return { ...(await commitTree(here, fs.realpathSync(top), known)), label: name };
}

function folderTree(here: string, root: string): Omit<NamedTree, "label"> {
  const close = (): void => undefined;
  if (root === here) return { root, staleLockfiles: [], close };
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

/** `old/packages/app` stands for `packages/app`, and so `old` for the project above it. */
function widestCopy(at: string, of: string): Tree["copy"] {
  const hasParentsAlike = path.basename(at) === path.basename(of) && path.dirname(of) !== os.homedir();
  const wider =
    hasParentsAlike && path.dirname(of) !== of ? widestCopy(path.dirname(at), path.dirname(of)) : undefined;
  const isProject = [".git", "package.json"].some((name) => fs.existsSync(path.join(of, name)));
  return wider ?? (isProject ? { at, of } : undefined);
}

async function commitTree(here: string, top: string, commit: string): Promise<Omit<NamedTree, "label">> {
  const folder = temporaryFolder();
  // The name is kept, since code may print it.
  const copy = { at: path.join(folder.path, path.basename(top)), of: top };
  const root = path.join(copy.at, path.relative(top, here));
  const files = await exportCommit(top, commit, copy.at);
  fs.mkdirSync(root, { recursive: true });
  const packages = files
    .filter((file) => path.basename(file) === "package.json")
    .map((file) => path.dirname(file));
  for (const each of new Set([...foldersUpTo(copy.at, root), ...packages])) lendPackages(copy, each);
  return { root, lender: here, copy, staleLockfiles: differingLockfiles(copy, root), close: folder.remove };
}
