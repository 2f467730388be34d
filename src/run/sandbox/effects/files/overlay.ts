import path from "node:path";
import { Entry, type View } from "./entry";
import { refuse } from "./errors";

const MAX_LINKS = 40;
const MAX_NAME_BYTES = 255;
/** No process has descriptors this high, so one of the overlay's is never taken for a real one. */
const FIRST_DESCRIPTOR = 1_000_000_000;

/** What a descriptor leads to. */
export interface Opened {
  /** As the code spelled it. */
  readonly name: string;
  readonly entry: Entry;
  read(length: number, position?: number): Buffer;
  write(bytes: Uint8Array, position?: number): number;
  truncate(length: number): void;
}

/** Where a path leads. The folder is there, and the entry may not be. */
export interface Place {
  /** Absolute, and with no link in it. */
  readonly path: string;
  /** A root has none, and nor has a path that ends in `.` or `..`. */
  readonly folder?: Entry;
  readonly name: string;
  readonly entry?: Entry;
  /** The path ends in a separator. */
  readonly wantsFolder: boolean;
}

/** One input's view of the disk: the real one, with the input's changes laid over it in memory. */
export class Overlay {
  /** Until then, the real disk gives the same answers. */
  isChanged = false;
  /** The last part of each path that has been changed, or opened for writing. */
  readonly changedNames = new Set<string>();
  readonly descriptors = new Map<unknown, Opened>();
  private readonly roots = new Map<string, Entry | undefined>();
  private count = 0;

  constructor(readonly view: View) {}

  /** Counts from 1, to tell apart what the input makes. */
  nextNumber(): number {
    return ++this.count;
  }

  descriptorFor(file: Opened): number {
    const descriptor = FIRST_DESCRIPTOR + this.nextNumber();
    this.descriptors.set(descriptor, file);
    return descriptor;
  }

  fileOf(descriptor: number): Opened {
    return this.descriptors.get(descriptor) ?? refuse("EBADF");
  }

  /** Walks a path as the system does, name by name. A link at its end is followed only if `follows`. */
  locate(file: string, follows: boolean, links = 0): Place {
    if (file === "") refuse("ENOENT");
    if (links > MAX_LINKS) refuse("ELOOP");
    const absolute = joined(process.cwd(), file);
    const { root } = path.parse(absolute);
    const names = absolute.slice(root.length).split(path.sep).filter(Boolean);
    const wantsFolder = file.endsWith("/") || file.endsWith(path.sep);
    let trail = [{ path: root, entry: this.rootAt(root) }];
    for (const [index, name] of names.entries()) {
      const { path: here, entry: folder } = trail.at(-1) as (typeof trail)[number];
      if (name === ".." && trail.length > 1) trail = trail.slice(0, -1);
      if (name === "." || name === "..") continue;
      if (Buffer.byteLength(name) > MAX_NAME_BYTES) refuse("ENAMETOOLONG");
      const [entry, isLast] = [folder.child(name), index === names.length - 1];
      if (entry?.kind === "link" && (follows || !isLast)) {
        const rest = [...names.slice(index + 1), ...(wantsFolder ? [""] : [])];
        return this.locate([joined(here, String(entry.bytes)), ...rest].join(path.sep), follows, links + 1);
      }
      if (isLast) return { path: path.join(here, name), folder, name, entry, wantsFolder };
      if (entry?.kind !== "folder") refuse(entry ? "ENOTDIR" : "ENOENT");
      trail.push({ path: path.join(here, name), entry });
    }
    return { ...(trail.at(-1) as (typeof trail)[number]), name: names.at(-1) ?? "", wantsFolder };
  }

  /** A place that must have an entry. */
  find(file: string, follows = true): Place & { readonly entry: Entry } {
    const place = this.locate(file, follows || /[\\/]$/.test(file));
    const entry = place.entry ?? refuse("ENOENT");
    if (place.wantsFolder && entry.kind !== "folder") refuse("ENOTDIR");
    return { ...place, entry };
  }

  /** Nothing if the path leads nowhere, for whatever reason. */
  peek(file: string, follows = true): Entry | undefined {
    try {
      return this.find(file, follows).entry;
    } catch {
      return undefined;
    }
  }

  make(place: Place, kind: "file" | "folder" | "link", permissions: number): Entry {
    const entry = Entry.made(kind, permissions, this.nextNumber());
    this.put(place, entry);
    return entry;
  }

  put({ folder, name }: Place, entry: Entry | undefined): void {
    (folder ?? refuse("EBUSY")).setChild(name, entry);
    this.changedNames.add(name);
  }

  /** A quick test, which spares a framework's thousands of imports a walk each. */
  mayHaveChanged(file: string): boolean {
    return this.isChanged && file.split(path.sep).some((name) => this.changedNames.has(name));
  }

  private rootAt(root: string): Entry {
    if (!this.roots.has(root)) this.roots.set(root, Entry.onDisk(root, this.view));
    return this.roots.get(root) ?? refuse("ENOENT");
  }
}

/** Outside Windows, `..` after a link leads to the parent of its target, so it cannot be resolved from the text. */
function joined(folder: string, file: string): string {
  if (path.sep !== "/") return path.resolve(folder, file);
  return path.isAbsolute(file) ? file : `${folder}/${file}`;
}
