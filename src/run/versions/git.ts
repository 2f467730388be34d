import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fieldOf, UserError } from "../../core/errors";
import { relativeName } from "../../core/paths";
import { execute } from "../process/execute";

// Large-file storage and partial clones would fetch what they lack.
const OFFLINE = { GIT_LFS_SKIP_SMUDGE: "1", GIT_NO_LAZY_FETCH: "1" };
// A hook that runs us sets these for its own repository, and we may be in another.
const NO_REPOSITORY = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/** Runs git in a folder and returns what it printed. A failure is a `UserError` in git's own words. */
export async function git(
  folder: string,
  words: readonly string[],
  env: NodeJS.ProcessEnv = {},
): Promise<string> {
  const options = { cwd: folder, env: { ...process.env, ...OFFLINE, ...NO_REPOSITORY, ...env } };
  const { stdout, stderr, exitCode } = await execute("git", words, options).catch((error: unknown) => {
    throw fieldOf(error, "code") === "ENOENT"
      ? new UserError("git is not installed, or not on the PATH")
      : error;
  });
  if (exitCode !== 0)
    throw new UserError(
      stderr
        .toString()
        .trim()
        .replace(/^fatal: /, ""),
    );
  return stdout.toString().replace(/\n$/, "");
}

export interface Repository {
  readonly top: string;
  /** The way from there to the folder that was asked about. */
  readonly prefix: string;
}

/** Git resolves a junction or a `subst` drive, which Node does not. So `top` is spelled as the folder is, if it can be. */
export async function repositoryAround(folder: string): Promise<Repository> {
  const [gits = "", prefix = ""] = (
    await git(folder, ["rev-parse", "--show-toplevel", "--show-prefix"])
  ).split("\n");
  const [real, above] = [fs.realpathSync.native(gits), path.resolve(folder, prefix.replace(/[^/]+/g, ".."))];
  return { top: fs.realpathSync.native(above) === real ? above : real, prefix };
}

/** None outside a repository, or without git. */
export function checkedOutCommit(folder: string): { name: string; hasChanges: boolean } | undefined {
  const env = { ...process.env, ...OFFLINE, ...NO_REPOSITORY, GIT_OPTIONAL_LOCKS: "0" };
  const words = ["status", "--porcelain=v2", "--branch", "--untracked-files=no"];
  const status = spawnSync("git", words, { cwd: folder, env, encoding: "utf8" }).stdout ?? "";
  const name = /^# branch\.oid ([\da-f]{12})/m.exec(status)?.[1];
  return name === undefined ? undefined : { name, hasChanges: /^[^#\n]/m.test(status) };
}

/** The full name of the commit that a revision means, if it means one. */
export function commitOf(folder: string, revision: string): Promise<string | undefined> {
  const words = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
  return git(folder, words).catch((error: unknown) => {
    if (error instanceof UserError) return undefined;
    throw error;
  });
}

/** The commit that a revision means. If there is none, the error says why. */
export async function requireCommit(folder: string, revision: string, alternative = ""): Promise<string> {
  const commit = await commitOf(folder, revision);
  if (commit !== undefined) return commit;
  if (revision === "HEAD")
    throw new UserError("This repository has no commit yet. Commit the code before you change it.");
  const isShallow = (await git(folder, ["rev-parse", "--is-shallow-repository"])) === "true";
  const advice = isShallow
    ? " This is a shallow clone, which may lack it. To get the whole history: git fetch --unshallow"
    : "";
  throw new UserError(`Unknown revision: "${revision}" is not a git revision${alternative}.${advice}`);
}

/** Each file's text in a revision, or none if it was not there. */
export async function textsAt(
  folder: string,
  revision: string,
  files: readonly string[],
): Promise<(string | undefined)[]> {
  const commit = await requireCommit(folder, revision);
  const texts: (string | undefined)[] = [];
  for (const file of files) {
    const text = await git(folder, ["show", `${commit}:./${relativeName(folder, file)}`]).catch(
      () => undefined,
    );
    texts.push(text === undefined ? text : `${text}\n`);
  }
  return texts;
}

/** The files that differ from a revision, in the whole repository, with those that git does not track yet. */
export async function changedSince(folder: string, revision: string): Promise<string[]> {
  const { top } = await repositoryAround(folder);
  const commit = await requireCommit(folder, revision);
  const tracked = await git(top, ["diff", "--name-only", "--no-renames", "-z", commit, "--"]);
  const untracked = await git(top, ["ls-files", "--others", "--exclude-standard", "-z"]);
  return `${tracked}${untracked}`.split("\0").flatMap((name) => (name === "" ? [] : path.join(top, name)));
}
