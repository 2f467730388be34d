// Node's `cp`, done on an overlay.
import type fs from "node:fs";
import path from "node:path";
import { isInside } from "../../../../core/paths";
import { copyFile } from "./contents";
import type { Entry } from "./entry";
import { asSystemCall, checkFailure, Refused } from "./errors";
import { mkdir, symlink, unlink } from "./names";
import type { Overlay } from "./overlay";

type Pair = readonly [from: string, to: string];

/** Runs a step of ours. A filter is the user's code, and runs outside it. */
type Lifted = <Result>(step: () => Result) => Result;
type Copy = [from: string, to: string, options?: fs.CopyOptions];

export function copyAtOnce(overlay: Overlay, lifted: Lifted, ...[from, to, options = {}]: Copy): void {
  const steps = copying(overlay, [from, to], options);
  for (let step = lifted(() => steps.next()); !step.done;) {
    const isWanted = !options.filter || Boolean(options.filter(...step.value));
    step = lifted(() => steps.next(isWanted));
  }
}

export async function copyLater(
  overlay: Overlay,
  lifted: Lifted,
  ...[from, to, options = {}]: Copy
): Promise<void> {
  const steps = copying(overlay, [from, to], options);
  for (let step = lifted(() => steps.next()); !step.done;) {
    const isWanted = !options.filter || (await options.filter(...step.value));
    step = lifted(() => steps.next(isWanted));
  }
}

/** A filter may answer with a promise, so the work stops at each path, and is told whether to copy it. */
function* copying(
  overlay: Overlay,
  [from, to]: Pair,
  options: Omit<fs.CopyOptions, "filter">,
): Generator<Pair, void, boolean> {
  if (!(yield [from, to])) return;
  const { dereference = false, force = true, errorOnExist, recursive } = options;
  const { entry } = asSystemCall(dereference ? "stat" : "lstat", [from], () =>
    overlay.find(from, dereference),
  );
  const existing = entryAt(overlay, to, dereference);
  const isFolder = entry.kind === "folder";
  const fail = (code: string, message: string): never => {
    throw checkFailure(code, "cp", to, message);
  };
  if (existing === entry) fail("ERR_FS_CP_EINVAL", "src and dest cannot be the same");
  if (existing && isFolder && existing.kind !== "folder")
    fail("ERR_FS_CP_DIR_TO_NON_DIR", `cannot overwrite non-directory ${to} with directory ${from}`);
  if (existing?.kind === "folder" && !isFolder)
    fail("ERR_FS_CP_NON_DIR_TO_DIR", `cannot overwrite directory ${to} with non-directory ${from}`);
  if (isFolder && isInside(path.resolve(to), path.resolve(from)))
    fail("ERR_FS_CP_EINVAL", `cannot copy ${from} to a subdirectory of self ${to}`);
  asSystemCall("mkdir", [path.dirname(to)], () => mkdir(overlay, path.dirname(to), { recursive: true }));

  if (isFolder) {
    if (!recursive) fail("ERR_FS_EISDIR", `${from} is a directory (not copied)`);
    const names = entry.names();
    if (!existing) mkdir(overlay, to, entry.permissions);
    for (const name of names) yield* copying(overlay, [path.join(from, name), path.join(to, name)], options);
  } else if (entry.kind === "link") {
    const target = String(entry.bytes);
    if (existing?.kind === "link") unlink(overlay, to);
    symlink(overlay, options.verbatimSymlinks ? target : path.resolve(path.dirname(from), target), to);
  } else if (!existing || force) {
    if (existing) unlink(overlay, to);
    copyFile(overlay, from, to);
    const { atimeMs, mtimeMs } = entry.stats() as fs.Stats;
    if (options.preserveTimestamps) overlay.peek(to)?.change({ atimeMs, mtimeMs });
  } else if (errorOnExist) {
    fail("ERR_FS_CP_EEXIST", `${to} already exists`);
  }
}

/** Nothing if it is only missing. A path that leads through a file is an error. */
function entryAt(overlay: Overlay, file: string, follows: boolean): Entry | undefined {
  return asSystemCall("lstat", [file], () => {
    try {
      return overlay.locate(file, follows).entry;
    } catch (error) {
      if (error instanceof Refused && error.code === "ENOENT") return undefined;
      throw error;
    }
  });
}
