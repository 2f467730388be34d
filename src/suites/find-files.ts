import fs from "node:fs";
import { globSync } from "tinyglobby";
import { fieldOf, UserError } from "../core/errors";
import { relativeName } from "../core/paths";

/** Finds files without following links. A folder that cannot be read may hold failing cases, so it is an error. */
export function findFiles(
  patterns: readonly string[],
  cwd: string,
  isSkipped: (folder: string) => boolean,
): string[] {
  const unreadable: string[] = [];
  const readdirSync = ((folder: string, options: { withFileTypes: true }): fs.Dirent[] => {
    try {
      return fs.readdirSync(folder, options);
    } catch (error) {
      if (!["ENOENT", "ENOTDIR"].includes(fieldOf(error, "code") ?? ""))
        unreadable.push(folder.replace(/[\\/]$/, ""));
      return [];
    }
  }) as typeof fs.readdirSync;
  const files = globSync(patterns, {
    cwd,
    ignore: ["**/node_modules/**"],
    followSymbolicLinks: false,
    fs: { readdirSync },
  });
  const folder = unreadable.find((each) => !isSkipped(each) && !isIgnoredByGit(each, cwd));
  if (folder === undefined) return files.sort();
  throw new UserError(
    `${relativeName(cwd, folder) || cwd}: the folder cannot be read, and may hold cases. Allow reading it, or add it to .gitignore.`,
  );
}

/** Such as a database's files, which belong to another user. */
function isIgnoredByGit(folder: string, cwd: string): boolean {
  const { spawnSync } = require("node:child_process") as typeof import("node:child_process");
  return spawnSync("git", ["check-ignore", "--quiet", "--", folder], { cwd, stdio: "ignore" }).status === 0;
}
