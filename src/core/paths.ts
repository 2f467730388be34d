import path from "node:path";

/** A folder counts as inside itself. */
export function isInside(file: string, folder: string): boolean {
  return (file + path.sep).startsWith(path.join(folder, path.sep));
}
