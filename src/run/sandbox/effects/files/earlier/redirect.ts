// The file functions of release 0.2.0. Version 2 scripts have its answers in their masters, mistakes and all.
import fs from "node:fs";
import type { Callable } from "../../../../../core/callable";
import { isObject } from "../../../../../core/print/reflection";
import type { Attempt, Guard } from "../../guard";
import { isForWriting } from "../open-file";
import { absolutePathIn, isOutputDevice, optionsIn, shown, type Options } from "../parameters";
import type { EarlierOverlay } from "./overlay";

type EarlierAttempt = Attempt & { readonly overlay: EarlierOverlay };

/** How many of each function's first parameters are paths. */
// prettier-ignore
const CHANGES: Record<string, number> = {
  writeFile: 1, appendFile: 1, truncate: 1, unlink: 1, rm: 1, rmdir: 1, mkdir: 1, mkdtemp: 1,
  chmod: 1, lchmod: 1, chown: 1, lchown: 1, utimes: 1, lutimes: 1,
  rename: 2, copyFile: 2, cp: 2, link: 2, symlink: 2,
};
const CHANGES_BY_DESCRIPTOR = ["write", "writev", "ftruncate", "fchmod", "fchown", "futimes"];

/** `key` is one of the three forms of the function `name`. */
export function performAsEarlier(
  guard: Guard,
  { holder, key, name }: { holder: object; key: string; name: string },
  attempt: EarlierAttempt,
): unknown {
  const parameters = key === "native" ? undefined : guard.lifted(() => redirect(name, attempt));
  if (parameters === undefined)
    return holder === fs.promises && name === "open"
      ? (attempt.proceed() as Promise<object>).then((handle) => withoutChanges(handle, attempt))
      : attempt.proceed();
  const { memory } = attempt.overlay;
  const owner = holder === fs ? memory : memory.promises;
  const perform = (...given: unknown[]): unknown =>
    Reflect.apply(Reflect.get(owner, key) as Callable, owner, given);
  if (name === "open") return open(attempt, parameters, perform);
  if (key === name && holder === fs && name !== "exists") return withCallback(parameters, perform);
  return perform(...parameters);
}

/** A real file that is open only for reading can still be given another mode, owner or time. */
function withoutChanges(handle: object, { note, parameters: [file] }: Attempt): object {
  for (const name of ["chmod", "chown", "utimes"])
    Reflect.set(handle, name, (given: unknown) => Promise.resolve(note(`fs.${name}`, [file, given])));
  return handle;
}

/** Notes a change, and gives the parameters for the overlay, or nothing if the real disk may answer. */
function redirect(name: string, { parameters, overlay, note }: EarlierAttempt): unknown[] | undefined {
  const [first, second] = parameters;
  const isOutput = first === 1 || first === 2 || isOutputDevice(first);
  if (isOutput && /^(?:writeFile|appendFile|open|writev?)$/.test(name)) return undefined;
  const flags = name === "readFile" ? optionsIn(second as Options).flag : name === "open" && second;
  const isChange = name in CHANGES || CHANGES_BY_DESCRIPTOR.includes(name) || isForWriting(flags);
  const descriptor = isObject(first) && "fd" in first ? first.fd : first;
  if (typeof descriptor === "number") {
    const file = overlay.descriptors.get(descriptor);
    if (isChange) note(`fs.${name}`, [file ?? descriptor, shown(second)]);
    return isChange || file !== undefined ? parameters : undefined;
  }
  const count = CHANGES[name] ?? 1;
  const files = parameters.slice(0, count).map(absolutePathIn);
  // Node refuses what is no path before it touches anything.
  if (!files.every((file) => file !== undefined)) return isChange ? parameters : undefined;
  if (!isChange && !files.some((file) => overlay.holds(file))) return undefined;
  if (isChange) note(`fs.${name}`, parameters.filter((each) => typeof each !== "function").map(shown));
  for (const file of files) prepare(name, file, overlay);
  return [...(name === "symlink" ? [first, files[1]] : files), ...parameters.slice(count)];
}

function prepare(name: string, file: string, overlay: EarlierOverlay): void {
  const depth = /^(?:rename|cp)$/.test(name) ? Infinity : /^(?:readdir|opendir|rmdir)$/.test(name) ? 1 : 0;
  overlay.adoptEntries(file, depth);
  if (name === "rm" || name === "rename") overlay.seal(file);
}

/** A descriptor comes back as a result, to a callback, or in a handle. */
function open(
  { overlay, note, parameters: [file] }: EarlierAttempt,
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
