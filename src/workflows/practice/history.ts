import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { git } from "../../run/versions/git";
import { isCasesOrTestFile } from "../../suites/project";
import { PROGRESS_FILE } from "./progress";

const STAND_IN = { "user.name": "assay practice", "user.email": "practice@example.invalid" };

/** Commits the folder, under a stand-in name if git knows none. */
export async function commitAll(root: string, message: string): Promise<void> {
  const settings: string[] = [];
  for (const [key, value] of Object.entries(STAND_IN)) {
    if (!(await git(root, ["config", key]).catch(() => ""))) settings.push("-c", `${key}=${value}`);
  }
  await git(root, ["add", "--all", "."]);
  await git(root, [...settings, "commit", "--quiet", "--message", message, "--", "."]);
}

/** The commit at which the current step began. Learners may commit, amend and clone as they like. */
export async function startOfStep(root: string): Promise<string> {
  const commit = await git(root, ["log", "-1", "--format=%H", "--", PROGRESS_FILE]).catch(() => "");
  if (commit === "")
    throw new UserError(`No git commit holds ${PROGRESS_FILE}, so the start of this step is unknown.`);
  return commit;
}

/** White space, tests and settings do not count. */
export async function hasCodeChanged(root: string, since: string): Promise<boolean> {
  const lists = await Promise.all([
    git(root, ["diff", "--name-only", "--no-renames", "--relative", "-z", since]),
    git(root, ["ls-files", "--others", "--exclude-standard", "-z"]),
  ]);
  const files = lists
    .flatMap((list) => list.split("\0"))
    .filter((file) => /(?<!\.config)\.[cm]?[jt]s$/.test(file) && !isCasesOrTestFile(file));
  for (const file of files) {
    const before = await git(root, ["show", `${since}:./${file}`]).catch(() => "");
    const after = fs.existsSync(path.join(root, file)) ? fs.readFileSync(path.join(root, file), "utf8") : "";
    if (before.replace(/\s/g, "") !== after.replace(/\s/g, "")) return true;
  }
  return false;
}
