import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { isInside } from "../../core/paths";
import { withUnixLineEnds } from "../../core/saved-text";
import { temporaryFolder } from "../process/temporary-folder";
import { commitOf, git } from "./git";

/** A line of `git ls-files --stage --eol`. */
const ENTRY = /^(\d+) (\w+) \d\ti\/(\S*) +w\/(\S*) +attr\/([^\t]*)\t(.*)$/s;
const [LINK, SUBMODULE] = ["120000", "160000"];

/** Writes out a commit's files through an index of our own, so that nothing in the repository changes. */
export async function exportCommit(
  repository: string,
  commit: string,
  destination: string,
): Promise<string[]> {
  const [entries, autocrlf] = await Promise.all([
    checkOut(repository, commit, destination).catch((error: unknown) => explain(error, repository)),
    git(repository, ["config", "core.autocrlf"]).catch(() => "false"),
  ]);
  const files = entries.map(async (entry) => {
    const [, mode, object = "", stored, working = "", attributes = "", name = ""] = ENTRY.exec(entry) ?? [];
    const file = path.join(destination, name);
    if (mode === SUBMODULE) return exportSubmodule(repository, name, object, file);
    const isConverted =
      /^text|eol=/.test(attributes) || (autocrlf !== "false" && !attributes.startsWith("-text"));
    if (mode === LINK) relink(file, repository, destination);
    else if (isConverted && stored === "lf") matchLineEnds(file, working);
    return [file];
  });
  return (await Promise.all(files)).flat();
}

async function checkOut(repository: string, commit: string, destination: string): Promise<string[]> {
  const scratch = temporaryFolder();
  const settings = [
    "core.splitIndex=false",
    "core.sparseCheckout=false",
    "index.sparse=false",
    "core.fsmonitor=false",
    `core.hooksPath=${scratch.path}`,
    "protocol.allow=never",
  ].flatMap((setting) => ["-c", setting]);
  const withOwnIndex = (...words: string[]): Promise<string> =>
    git(repository, [...settings, ...words], { GIT_INDEX_FILE: path.join(scratch.path, "index") });
  try {
    await withOwnIndex("read-tree", "--no-recurse-submodules", commit);
    const [listing] = await Promise.all([
      withOwnIndex("ls-files", "--stage", "--eol", "-z"),
      withOwnIndex("checkout-index", "--all", `--prefix=${destination}/`),
    ]);
    return listing.split("\0").filter((entry) => entry !== "");
  } finally {
    scratch.remove();
  }
}

async function explain(error: unknown, repository: string): Promise<never> {
  const isPartial = await git(repository, ["config", "--get-regexp", "^remote\\..*\\.promisor$"]).catch(
    () => "",
  );
  if (!isPartial) throw error;
  throw new UserError(
    `This is a partial clone, which lacks some of that revision's files, and assay fetches nothing. To get them: git fetch --refetch --no-filter\n${messageOf(error).split("\n")[0]}`,
  );
}

/** A submodule may have moved since, so its commit is sought in each that is checked out today. */
async function exportSubmodule(
  repository: string,
  name: string,
  commit: string,
  destination: string,
): Promise<string[]> {
  const listing = await git(repository, ["ls-files", "--stage", "-z"]);
  const today = listing
    .split("\0")
    .flatMap((entry) => (entry.startsWith(SUBMODULE) ? entry.slice(entry.indexOf("\t") + 1) : []));
  const isCheckedOut = (each: string): boolean => fs.existsSync(path.join(repository, each, ".git"));
  // Then neither side has its files.
  if (today.includes(name) && !isCheckedOut(name)) return [];
  for (const folder of [name, ...today].filter(isCheckedOut).map((each) => path.join(repository, each))) {
    if (await commitOf(folder, commit)) return exportCommit(folder, commit, destination);
  }
  throw new UserError(
    `That revision has the submodule ${name} at ${commit.slice(0, 7)}, and no submodule that is checked out has that commit. Fetch it, or name a folder that holds the old code.`,
  );
}

/** An absolute link into the project would lead to today's files. */
function relink(file: string, repository: string, destination: string): void {
  const target = fs.lstatSync(file).isSymbolicLink() ? fs.readlinkSync(file) : "";
  if (!path.isAbsolute(target) || !isInside(target, repository)) return;
  fs.rmSync(file);
  fs.symlinkSync(path.join(destination, path.relative(repository, target)), file);
}

/** Where git converts line ends, it calls a file unchanged with either kind. The copy gets the kind that the user has. */
function matchLineEnds(file: string, working: string): void {
  if (working !== "lf" && working !== "crlf") return;
  const text = fs.readFileSync(file, "latin1");
  const matched = working === "lf" ? withUnixLineEnds(text) : text.replace(/\r?\n/g, "\r\n");
  if (matched !== text) fs.writeFileSync(file, matched, "latin1");
}
