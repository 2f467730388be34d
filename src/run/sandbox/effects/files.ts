import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Callable } from "../../../core/callable";
import { isObject } from "../../../core/print/reflection";
import type { Attempt, Guard } from "./guard";
import type { Overlay } from "./overlay";

/** How many of each function's first parameters are paths. */
// prettier-ignore
const CHANGES: Record<string, number> = {
  writeFile: 1, appendFile: 1, truncate: 1, unlink: 1, rm: 1, rmdir: 1, mkdir: 1, mkdtemp: 1,
  chmod: 1, lchmod: 1, chown: 1, lchown: 1, utimes: 1, lutimes: 1,
  rename: 2, copyFile: 2, cp: 2, link: 2, symlink: 2,
};
const CHANGES_BY_DESCRIPTOR = ["write", "writev", "ftruncate", "fchmod", "fchown", "futimes"];
const READS = ["readFile", "readdir", "opendir", "stat", "lstat", "access", "exists", "realpath", "readlink"];
const READS_BY_DESCRIPTOR = ["read", "readv", "fstat", "fsync", "fdatasync", "close"];
const OUTPUT = /^(?:[12]|\/dev\/(?:std(?:out|err)|fd\/[12]|null))$/;

export function containFiles(guard: Guard): void {
  for (const name of [
    "open",
    ...Object.keys(CHANGES),
    ...CHANGES_BY_DESCRIPTOR,
    ...READS,
    ...READS_BY_DESCRIPTOR,
  ]) {
    const forms = [
      [fs, `${name}Sync`],
      [fs, name],
      [fs.promises, name],
    ] as const;
    for (const [holder, key] of forms) {
      guard.replace(holder, key, (attempt) => {
        const parameters = guard.lifted(() => redirect(name, attempt));
        if (parameters === undefined) return attempt.proceed();
        const { memory } = attempt.overlay;
        const owner = holder === fs ? memory : memory.promises;
        const perform = (...given: unknown[]): unknown =>
          Reflect.apply(Reflect.get(owner, key) as Callable, owner, given);
        if (name === "open") return open(attempt, parameters, perform);
        if (key === name && holder === fs && name !== "exists") return withCallback(parameters, perform);
        return perform(...parameters);
      });
    }
  }
}

/** Notes a change, and gives the parameters for the overlay, or nothing if the real disk may answer. */
function redirect(name: string, { parameters, overlay, note }: Attempt): unknown[] | undefined {
  const [first, second] = parameters;
  if (
    name in CHANGES
      ? /File$/.test(name) && name !== "copyFile" && OUTPUT.test(String(first))
      : /^(?:open|writev?)$/.test(name) && OUTPUT.test(String(first))
  )
    return undefined;
  const isChange =
    name in CHANGES || CHANGES_BY_DESCRIPTOR.includes(name) || (name === "open" && isForWriting(second));
  const descriptor = isObject(first) && "fd" in first ? first.fd : first;
  if (typeof descriptor === "number") {
    const file = overlay.descriptors.get(descriptor);
    if (isChange) note(`fs.${name}`, [file ?? descriptor, shown(second)]);
    return isChange || file !== undefined ? parameters : undefined;
  }
  const count = CHANGES[name] ?? 1;
  const files = parameters.slice(0, count).map(absolute);
  // Node refuses what is no path before it touches anything.
  if (!files.every((file) => file !== undefined)) return isChange ? parameters : undefined;
  if (!isChange && !files.some((file) => overlay.holds(file))) return undefined;
  if (isChange) note(`fs.${name}`, parameters.filter((each) => typeof each !== "function").map(shown));
  for (const file of files) prepare(name, file, overlay);
  return [...(name === "symlink" ? [first, files[1]] : files), ...parameters.slice(count)];
}

function prepare(name: string, file: string, overlay: Overlay): void {
  const depth = /^(?:rename|cp)$/.test(name) ? Infinity : /^(?:readdir|opendir|rmdir)$/.test(name) ? 1 : 0;
  overlay.adoptEntries(file, depth);
  if (name === "rm" || name === "rename") overlay.seal(file);
}

/** A descriptor comes back as a result, to a callback, or in a handle. */
function open(
  { overlay, note, parameters: [file] }: Attempt,
  parameters: unknown[],
  perform: Callable,
): unknown {
  const keep = (opened: unknown): unknown => {
    overlay.descriptors.set(isObject(opened) ? opened.fd : opened, String(file));
    for (const name of isObject(opened) ? ["write", "writev", "writeFile", "appendFile", "truncate"] : []) {
      const method = Reflect.get(opened as object, name) as Callable;
      Reflect.set(opened as object, name, (...given: unknown[]) => {
        note(`fs.${name}`, [file, shown(given[0])]);
        return Reflect.apply(method, opened, given);
      });
    }
    return opened;
  };
  const done = parameters.at(-1);
  if (typeof done === "function")
    return withCallback(
      [
        ...parameters.slice(0, -1),
        (error: unknown, opened: unknown) => (done as Callable)(error, error ? opened : keep(opened)),
      ],
      perform,
    );
  const opened = perform(...parameters);
  return isObject(opened) ? (opened as unknown as Promise<unknown>).then(keep) : keep(opened);
}

/** The answer comes on a later turn, as the disk's would. */
function withCallback(parameters: unknown[], perform: Callable): unknown {
  const done = parameters.at(-1);
  if (typeof done !== "function") return perform(...parameters);
  return perform(...parameters.slice(0, -1), (...results: unknown[]) => process.nextTick(done, ...results));
}

function isForWriting(flags: unknown): boolean {
  const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_APPEND } = fs.constants;
  return typeof flags === "number"
    ? (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC | O_APPEND)) !== 0
    : typeof flags === "string" && /[wa+]/.test(flags);
}

function absolute(file: unknown): string | undefined {
  if (typeof file === "string" || Buffer.isBuffer(file))
    return file.length === 0 ? undefined : path.resolve(String(file));
  return isObject(file) && file.protocol === "file:" ? fileURLToPath(String(file.href)) : undefined;
}

/** Bytes that are text are shown as text. */
export function shown(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(shown);
  return Buffer.isBuffer(data) && Buffer.from(String(data)).equals(data) ? String(data) : data;
}
