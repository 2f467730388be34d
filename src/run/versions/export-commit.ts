import fs from "node:fs";
import path from "node:path";
import { git } from "./git";
import { temporaryFolder } from "../process/temporary-folder";

const SUBMODULE = /^160000 (\w+) \d\t(.*)$/s;

/** Writes out a commit's files through an index of our own, so that nothing in the repository changes. */
export async function exportCommit(
  repository: string,
  commit: string,
  destination: string,
): Promise<string[]> {
  const scratch = temporaryFolder();
  const settings = [
    ...["core.splitIndex=false", "core.sparseCheckout=false", "index.sparse=false", "core.fsmonitor=false"],
    `core.hooksPath=${scratch.path}`,
  ].flatMap((setting) => ["-c", setting]);
  const withOwnIndex = (...words: string[]): Promise<string> =>
    git(repository, [...settings, ...words], { GIT_INDEX_FILE: path.join(scratch.path, "index") });
  try {
    await withOwnIndex("read-tree", "--no-recurse-submodules", commit);
    const [listing] = await Promise.all([
      withOwnIndex("ls-files", "--stage", "-z"),
      withOwnIndex("checkout-index", "--all", `--prefix=${destination}/`),
    ]);
    const entries = listing.split("\0").filter((entry) => entry !== "");
    const files = await Promise.all(entries.map((entry) => filesOf(entry, repository, destination)));
    return files.flat();
  } finally {
    scratch.remove();
  }
}

async function filesOf(entry: string, repository: string, destination: string): Promise<string[]> {
  const name = entry.slice(entry.indexOf("\t") + 1);
  const [, commit] = SUBMODULE.exec(entry) ?? [];
  if (commit === undefined) return [path.join(destination, name)];
  const isCheckedOut = fs.existsSync(path.join(repository, name, ".git"));
  return isCheckedOut ? exportCommit(path.join(repository, name), commit, path.join(destination, name)) : [];
}
