import fs from "node:fs";
import path from "node:path";
import { isInside } from "../../core/paths";
import { isFolder, namingFile } from "../../store/files";
import type { Copy } from "./tree";

/**
 * Copies a folder so that nothing done to the copy reaches the original. A link that leads into it, or into one of
 * the `wider` originals, leads to the same place in the copy. A linked `node_modules` is copied as a folder.
 */
export function copyFolder(
  from: string,
  to: string,
  wider: readonly Copy[],
  leftOut: readonly string[] = [],
): void {
  const own = { of: fs.realpathSync(from), at: to };
  const relink = (link: string, destination: string): void => {
    const target = path.resolve(path.dirname(link), fs.readlinkSync(link));
    const copy = [own, ...wider].find(({ of }) => isInside(target, of));
    const moved = copy ? path.join(copy.at, path.relative(copy.of, target)) : target;
    if (path.basename(link) === "node_modules" && !copy && isFolder(link))
      copyFolder(link, destination, [own, ...wider]);
    // Windows lets anyone make a junction.
    else fs.symlinkSync(moved, destination, isFolder(link) ? "junction" : "file");
  };
  const filter = (source: string, destination: string): boolean => {
    if (path.basename(source) === ".git" || leftOut.includes(source) || isInside(source, to)) return false;
    const stats = fs.lstatSync(source);
    if (stats.isSymbolicLink()) relink(source, destination);
    return stats.isFile() || stats.isDirectory();
  };
  const options = { recursive: true, preserveTimestamps: true, mode: fs.constants.COPYFILE_FICLONE, filter };
  namingFile(to, () => fs.cpSync(own.of, to, options));
}
