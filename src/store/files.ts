import fs from "node:fs";
import path from "node:path";
import { fieldOf } from "../core/errors";

export function readIfPresent(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    if (fieldOf(error, "code") === "ENOENT") return undefined;
    throw error;
  }
}

/** A reader, a kill or a full disk finds the file wholly old or wholly new. */
export function writeAtomically(file: string, contents: Uint8Array | string): void {
  // Named like a received file so that git ignores one that a kill leaves behind.
  const draft = path.join(path.dirname(file), `.${process.pid}-${process.hrtime.bigint()}.received.tmp`);
  try {
    fs.writeFileSync(draft, contents, { flag: "wx", flush: !file.includes(".received.") });
    fs.renameSync(draft, file);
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
