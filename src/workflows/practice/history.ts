import { UserError } from "../../core/errors";
import { commitOf, git } from "../../run/versions/git";
import { PROGRESS_FILE } from "./progress";

const STAND_IN = { "user.name": "assay practice", "user.email": "practice@example.invalid" };

/** Commits the folder, if anything in it has changed. */
export async function commitAll(root: string, message: string): Promise<void> {
  await git(root, ["add", "--all", "."]);
  if (await hasChanges(root)) await asAuthor(root, ["commit", "--quiet", "--message", message, "--", "."]);
}

/** The commit at which the current step began. Learners may commit, amend and clone as they like. */
export async function startOfStep(root: string): Promise<string> {
  const commit = await git(root, ["log", "-1", "--format=%H", "--", PROGRESS_FILE]).catch(() => "");
  if (commit === "")
    throw new UserError(`No git commit holds ${PROGRESS_FILE}, so the start of this step is unknown.`);
  return commit;
}

/** Puts the folder back as it was at a commit, and rewrites no history. Returns the branch that keeps what was there. */
export async function returnTo(root: string, commit: string, name: string): Promise<string | undefined> {
  await git(root, ["add", "--all", "."]);
  if ((await git(root, ["diff", "--cached", "--name-only", commit, "--", "."])) === "") return undefined;
  const tree = await git(root, ["write-tree"]);
  const kept = await asAuthor(root, ["commit-tree", tree, "-p", "HEAD", "-m", `Abandoned work on ${name}`]);
  let count = 1;
  while (await commitOf(root, `refs/heads/abandoned/${name}-${count}`)) count++;
  const branch = `abandoned/${name}-${count}`;
  await git(root, ["branch", branch, kept]);
  await git(root, ["restore", `--source=${commit}`, "--staged", "--worktree", "--", "."]);
  return branch;
}

async function hasChanges(root: string): Promise<boolean> {
  return (await git(root, ["status", "--porcelain", "--", "."])) !== "";
}

/** Under a stand-in name, if git knows none. */
async function asAuthor(root: string, words: readonly string[]): Promise<string> {
  const settings: string[] = [];
  for (const [key, value] of Object.entries(STAND_IN)) {
    if (!(await git(root, ["config", key]).catch(() => ""))) settings.push("-c", `${key}=${value}`);
  }
  return git(root, [...settings, ...words]);
}
