import path from "node:path";

/** The folder of this package's own modules. */
export const OWN_CODE = path.join(__dirname, "..");

/** A folder counts as inside itself. */
export function isInside(file: string, folder: string): boolean {
  return (file + path.sep).startsWith(path.join(folder, path.sep));
}

/** A path as ids and reports spell it, on every system. */
export function relativeName(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, "/");
}

/** A folder and those above it, the nearest first. */
export function foldersUpTo(top: string, folder: string): string[] {
  return folder.length <= top.length ? [top] : [folder, ...foldersUpTo(top, path.dirname(folder))];
}
