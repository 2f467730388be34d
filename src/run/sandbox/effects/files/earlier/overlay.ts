import fs from "node:fs";
import path from "node:path";
import type { IFs } from "memfs";
import { lazy } from "../../../../../core/lazy";
import { isInside } from "../../../../../core/paths";

const memfs = lazy(() => require("memfs") as typeof import("memfs"));
const MAX_COPIED_BYTES = 64 * 2 ** 20;
const MAX_COPIED_FILES = 2000;

/** One input's view of the disk, as release 0.2.0 had it. A path is copied into memory when it is first changed. */
export class EarlierOverlay {
  /** The files that are open in memory. */
  readonly descriptors = new Map<unknown, string>();
  private volume?: IFs;
  /** Paths that have been copied, or found missing. */
  private readonly adopted = new Set<string>();
  /** Paths below which the real disk no longer counts. */
  private readonly sealed = new Set<string>();

  get memory(): IFs {
    return (this.volume ??= memfs().memfs().fs);
  }

  holds(file: string): boolean {
    return this.adopted.has(file) || this.isSealed(file);
  }

  adopt(file: string): void {
    if (this.holds(file)) return;
    const parent = path.dirname(file);
    if (parent !== file) this.adopt(parent);
    this.adopted.add(file);
    const stats = statsOf(file);
    if (stats?.isDirectory()) this.memory.mkdirSync(file, { recursive: true });
    else if (stats)
      this.memory.writeFileSync(
        file,
        stats.isFile() && stats.size <= MAX_COPIED_BYTES ? fs.readFileSync(file) : "",
      );
  }

  /** Copies a folder's entries too, `depth` levels down. */
  adoptEntries(folder: string, depth: number): void {
    this.adopt(folder);
    if (depth === 0 || this.isSealed(folder) || !statsOf(folder)?.isDirectory()) return;
    for (const name of fs.readdirSync(folder)) {
      if (this.adopted.size > MAX_COPIED_FILES)
        throw Object.assign(new Error("too many files to contain"), { code: "ECONTAINED" });
      this.adoptEntries(path.join(folder, name), depth - 1);
    }
  }

  seal(folder: string): void {
    this.sealed.add(folder);
  }

  private isSealed(file: string): boolean {
    return this.sealed.size > 0 && [...this.sealed].some((folder) => isInside(file, folder));
  }
}

function statsOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
