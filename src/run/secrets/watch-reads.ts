import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Callable } from "../../core/callable";
import type { Patches } from "../sandbox/patches";

/** Tells of each file that is read whole or as a stream, since it may hold secrets. */
export function watchReads(patches: Patches, onRead: (file: string) => void): void {
  const apply = (read: Callable, self: unknown, parameters: unknown[]): unknown => {
    const [file] = parameters;
    if (typeof file === "string") onRead(path.resolve(file));
    else if (file instanceof URL && file.protocol === "file:") onRead(fileURLToPath(file));
    return Reflect.apply(read, self, parameters);
  };
  for (const name of ["readFileSync", "readFile", "createReadStream"])
    patches.wrap(fs, name, (read) => new Proxy(read, { apply }));
  patches.wrap(fs.promises, "readFile", (read) => new Proxy(read, { apply }));
}
