import fs from "node:fs";
import path from "node:path";
import { fieldOf, messageOf } from "../core/errors";

const CAUSES: Partial<Record<string, string>> = {
  EISDIR: "it is a folder, not a file",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the limit on a file's size is reached",
  EROFS: "the disk is read-only",
  EACCES: "permission is denied",
};

export function causeOf(code: string): string | undefined {
  return CAUSES[code] && `${CAUSES[code]} (${code})`;
}

/** A failed read or write does not always name its file, or may name only a draft of it. */
export function namingFile<Result>(file: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const code = fieldOf(error, "code");
    if (code === undefined || "isNamed" in Object(error)) throw error;
    throw Object.assign(error as Error, {
      message: `${file}: ${causeOf(code) ?? messageOf(error)}`,
      isNamed: true,
    });
  }
}

/** The file that a link leads to, even if that is not there. Any other file is its own. */
export function linkTargetOf(file: string): string {
  let target = file;
  for (let hops = 0; hops < 40 && isLink(target); hops++)
    target = path.resolve(fs.realpathSync(path.dirname(target)), fs.readlinkSync(target));
  return target;
}

function isLink(file: string): boolean {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    return false;
  }
}

export function readIfPresent(file: string): Buffer | undefined {
  try {
    return namingFile(file, () => fs.readFileSync(file));
  } catch (error) {
    if (fieldOf(error, "code") === "ENOENT") return undefined;
    throw error;
  }
}

/** A reader, a kill or a full disk finds the file wholly old or wholly new. */
export function writeAtomically(name: string, contents: Uint8Array | string): void {
  const file = linkTargetOf(name);
  // Named like a received file so that git ignores one that a kill leaves behind.
  const draft = path.join(path.dirname(file), `.${process.pid}-${process.hrtime.bigint()}.received.tmp`);
  try {
    namingFile(file, () => {
      fs.writeFileSync(draft, contents, { flag: "wx", flush: !file.includes(".received.") });
      fs.renameSync(draft, file);
    });
  } catch (error) {
    discard(draft);
    throw error;
  }
}

/** Removes a file of ours if it can: a read-only checkout must still get its verdict. */
export function discard(file: string): void {
  try {
    if (fs.existsSync(file)) fs.unlinkSync(file);
  } catch (error) {
    if (!["ENOENT", "EROFS", "EACCES", "EPERM"].includes(fieldOf(error, "code") ?? "")) throw error;
  }
}

export function isFile(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isFile();
}

export function isFolder(folder: string): boolean {
  return fs.existsSync(folder) && fs.statSync(folder).isDirectory();
}

/** Goes by the start of a file, as git does. */
export function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 8000).includes(0);
}
