// The functions that make, move and remove names. Each is Node's own of that name, done on an overlay.
import path from "node:path";
import { isInside } from "../../../../core/paths";
import { asSystemCall, checkFailure, refuse, Refused } from "./errors";
import type { Overlay, Place } from "./overlay";
import { encoded, optionsIn, permissionsIn, type Options } from "./parameters";

function vacancy(overlay: Overlay, file: string, isForFolder = false): Place {
  const place = overlay.locate(file, false);
  if (place.entry) refuse("EEXIST");
  return place.wantsFolder && !isForFolder ? refuse("ENOENT") : place;
}

export function mkdir(
  overlay: Overlay,
  folder: string,
  given?: Options | number | string,
): string | undefined {
  const { recursive, mode } =
    typeof given === "object" ? optionsIn(given) : { recursive: false, mode: given };
  const makeOne = (each: string): unknown =>
    overlay.make(vacancy(overlay, each, true), "folder", permissionsIn(mode, 0o777));
  /** Gives the first that it made. */
  const makeAll = (each: string): string | undefined => {
    try {
      makeOne(each);
      return each;
    } catch (error) {
      const code = error instanceof Refused ? error.code : "";
      if (code === "EEXIST" && overlay.find(each).entry.kind === "folder") return undefined;
      if (code !== "ENOENT" || each === "" || path.dirname(each) === each) throw error;
      const first = makeAll(path.dirname(each));
      makeAll(each);
      return first ?? each;
    }
  };
  return recursive ? makeAll(folder) : void makeOne(folder);
}

/** The name is counted out, so that it is the same on every run. */
export function mkdtemp(overlay: Overlay, prefix: string, given?: Options): string | Buffer {
  const folder = prefix + String(overlay.nextNumber()).padStart(6, "0");
  asSystemCall("mkdtemp", [`${prefix}XXXXXX`], () => mkdir(overlay, folder, 0o700));
  return encoded(folder, optionsIn(given).encoding);
}

export function unlink(overlay: Overlay, file: string): void {
  const place = overlay.locate(file, false);
  const { kind } = place.entry ?? refuse("ENOENT");
  if (kind === "folder" || place.wantsFolder) refuse(kind === "folder" ? "EISDIR" : "ENOTDIR");
  overlay.put(place, undefined);
}

export function rmdir(overlay: Overlay, folder: string, { recursive }: Options = {}): void {
  const place = overlay.locate(folder, false);
  const entry = place.entry ?? refuse("ENOENT");
  if (entry.kind !== "folder") refuse("ENOTDIR");
  if (place.name === ".") refuse("EINVAL");
  if (!recursive && entry.names().length > 0) refuse("ENOTEMPTY");
  overlay.put(place, undefined);
}

export function rm(overlay: Overlay, file: string, { recursive, force }: Options = {}): void {
  try {
    const place = overlay.find(file, false);
    if (place.entry.kind === "folder" && !recursive) {
      const message = `Path is a directory: rm returned EISDIR (is a directory) ${file}`;
      throw checkFailure("ERR_FS_EISDIR", "rm", file, message);
    }
    overlay.put(place, undefined);
  } catch (error) {
    if (!(force && error instanceof Refused && error.code === "ENOENT")) throw error;
  }
}

export function rename(overlay: Overlay, from: string, to: string): void {
  const [source, target] = [overlay.locate(from, false), overlay.locate(to, false)];
  if (!source.folder || !target.folder) refuse("EBUSY");
  const entry = source.entry ?? refuse("ENOENT");
  const isFolder = entry.kind === "folder";
  if (!isFolder && (source.wantsFolder || target.wantsFolder)) refuse("ENOTDIR");
  if (entry === target.entry) return;
  if (isInside(target.path, source.path)) refuse("EINVAL");
  if (isInside(source.path, target.path)) refuse("ENOTEMPTY");
  if (target.entry && isFolder !== (target.entry.kind === "folder")) refuse(isFolder ? "ENOTDIR" : "EISDIR");
  if (isFolder && target.entry && target.entry.names().length > 0) refuse("ENOTEMPTY");
  entry.links++;
  overlay.put(source, undefined);
  overlay.put(target, entry);
}

export function link(overlay: Overlay, from: string, to: string): void {
  const { entry } = overlay.find(from, false);
  const place = vacancy(overlay, to);
  if (entry.kind === "folder") refuse("EPERM");
  entry.links++;
  overlay.put(place, entry);
}

export function symlink(overlay: Overlay, target: string, file: string): void {
  if (target === "") refuse("ENOENT");
  overlay.make(vacancy(overlay, file), "link", 0o777).bytes = Buffer.from(target);
}
