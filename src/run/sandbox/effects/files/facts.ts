// The functions that tell or change what is known about a file. Each is Node's own of that name, done on an overlay.
import fs from "node:fs";
import { types } from "node:util";
import type { Entry } from "./entry";
import { refuse, Refused } from "./errors";
import type { Overlay } from "./overlay";
import { encoded, optionsIn, permissionsIn, type Options } from "./parameters";

type Time = number | string | Date;
type Stats = ReturnType<Entry["stats"]>;

/** Most of these come in three: `stat` follows a link, `lstat` does not, and `fstat` takes a descriptor. */
function inThreeForms<Given extends unknown[], Result>(
  act: (find: () => Entry, ...given: Given) => Result,
): Record<"plain" | "l" | "f", (overlay: Overlay, file: never, ...given: Given) => Result> {
  return {
    plain: (overlay, file: string, ...given) => act(() => overlay.find(file).entry, ...given),
    l: (overlay, file: string, ...given) => act(() => overlay.find(file, false).entry, ...given),
    f: (overlay, descriptor: number, ...given) => act(() => overlay.fileOf(descriptor).entry, ...given),
  };
}

export const {
  plain: stat,
  l: lstat,
  f: fstat,
} = inThreeForms((find, { bigint, throwIfNoEntry = true }: Options = {}): Stats | undefined => {
  try {
    return find().stats(bigint);
  } catch (error) {
    if (throwIfNoEntry || !(error instanceof Refused && /^ENO(?:ENT|TDIR)$/.test(error.code))) throw error;
    return undefined;
  }
});

export const {
  plain: chmod,
  l: lchmod,
  f: fchmod,
} = inThreeForms((find, mode: number | string) => void (find().permissions = permissionsIn(mode, 0)));

export const {
  plain: chown,
  l: lchown,
  f: fchown,
} = inThreeForms((find, uid: number, gid: number) =>
  find().change({ ...(uid >= 0 && { uid }), ...(gid >= 0 && { gid }) }),
);

export const {
  plain: utimes,
  l: lutimes,
  f: futimes,
} = inThreeForms((find, accessed: Time, modified: Time) =>
  find().change({ atimeMs: msOf(accessed), mtimeMs: msOf(modified) }),
);

function msOf(time: Time): number {
  return types.isDate(time) ? time.getTime() : Number(time) * 1000;
}

export function fsync(overlay: Overlay, descriptor: number): void {
  overlay.fileOf(descriptor);
}

export const fdatasync = fsync;

export function access(overlay: Overlay, file: string, mode = 0): void {
  const { entry } = overlay.find(file);
  if (mode & fs.constants.X_OK && (entry.permissions & 0o111) === 0) refuse("EACCES");
}

export function exists(overlay: Overlay, file: string): boolean {
  return overlay.peek(file) !== undefined;
}

export function realpath(overlay: Overlay, file: string, given?: Options): string | Buffer {
  return encoded(overlay.find(file).path, optionsIn(given).encoding);
}

export function readlink(overlay: Overlay, file: string, given?: Options): string | Buffer {
  const { entry } = overlay.find(file, false);
  return entry.kind === "link" ? encoded(entry.bytes, optionsIn(given).encoding) : refuse("EINVAL");
}
