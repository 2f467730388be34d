// No revision has the settings that git ignores, such as `.env`. Without them, it would differ from the working tree.
import fs from "node:fs";
import path from "node:path";
import { isFile, isFolder, namingFile } from "../../store/files";
import { isSourceFile } from "../loader/files";
import { holdsSettings, PrivateFiles } from "../secrets/private-files";
import { git } from "./git";
import type { Copy } from "./tree";

/** Copies those that the revision lacks, and gives their names. A folder that is ignored whole is most often built, and is left. */
export async function lendSettings(copy: Copy): Promise<string[]> {
  const words = ["ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"];
  // Only in a private file are the secrets replaced by labels.
  const privateFiles = new PrivateFiles({ root: copy.at, copy });
  const names = (await git(copy.of, words)).split("\0").filter((name) => {
    const file = path.join(copy.at, name);
    const isLacking = isFolder(path.dirname(file)) && !fs.existsSync(file) && !hasSourceOf(file);
    return holdsSettings(name) && isFile(path.join(copy.of, name)) && isLacking && privateFiles.has(file);
  });
  for (const name of names)
    namingFile(name, () => fs.copyFileSync(path.join(copy.of, name), path.join(copy.at, name)));
  return names;
}

/** A `config.js` beside `config.ts` was built from today's code. */
function hasSourceOf(file: string): boolean {
  const { dir, name } = path.parse(file);
  return (
    isSourceFile(file) &&
    fs.readdirSync(dir).some((other) => isSourceFile(other) && path.parse(other).name === name)
  );
}
