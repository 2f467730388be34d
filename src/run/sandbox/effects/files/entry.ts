import fs from "node:fs";
import path from "node:path";

const { S_IFDIR, S_IFLNK, S_IFMT, S_IFREG } = fs.constants;
const TYPES = { file: S_IFREG, folder: S_IFDIR, link: S_IFLNK };
const TIMES = ["atime", "mtime", "ctime", "birthtime"] as const;
const BLOCK = 4096;
const UMASK = 0o022;

type Kind = keyof typeof TYPES | "device";
type Facts = Partial<Pick<fs.Stats, "mode" | "uid" | "gid" | "ino" | `${(typeof TIMES)[number]}Ms`>>;

/** What contained code is shown of the real disk. */
export interface View {
  /** A file's bytes with its secrets masked, or nothing if it is to be read as it is. */
  masked(file: string): Buffer | undefined;
  isListed(file: string): boolean;
}

/** A file, folder or link of an overlay. One that stands for a real one reads it only when asked. */
export class Entry {
  /** How many names it has. */
  links = 1;
  /** Its bytes are no longer those on the disk. */
  isWritten = false;
  private contents?: Buffer;
  /** A name that has been removed, or sought in vain, holds nothing. */
  private readonly children = new Map<string, Entry | undefined>();

  private constructor(
    readonly kind: Kind,
    private readonly facts: Facts,
    /** The real path that it stands for, and how that is seen. */
    readonly origin?: { readonly path: string; readonly view: View },
  ) {}

  static onDisk(file: string, view: View): Entry | undefined {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (stats === undefined) return undefined;
    const kinds = Object.keys(TYPES) as (keyof typeof TYPES)[];
    const kind = kinds.find((each) => TYPES[each] === (stats.mode & S_IFMT)) ?? "device";
    return new Entry(kind, { mode: stats.mode }, { path: file, view });
  }

  static made(kind: keyof typeof TYPES, permissions: number, ino: number): Entry {
    const times = Object.fromEntries(TIMES.map((name) => [`${name}Ms`, Date.now()]));
    const owner = { uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0 };
    const mode = TYPES[kind] | (kind === "link" ? permissions : permissions & ~UMASK);
    return Object.assign(new Entry(kind, { mode, ino, ...owner, ...times }), { isWritten: true });
  }

  /** A link's bytes are its target. */
  get bytes(): Buffer {
    const { origin } = this;
    if (origin === undefined) return (this.contents ??= Buffer.alloc(0));
    return (this.contents ??=
      this.kind === "link"
        ? fs.readlinkSync(origin.path, "buffer")
        : (origin.view.masked(origin.path) ?? fs.readFileSync(origin.path)));
  }

  set bytes(bytes: Buffer) {
    [this.contents, this.isWritten] = [bytes, true];
    this.change({ mtimeMs: Date.now(), ctimeMs: Date.now() });
  }

  get permissions(): number {
    return (this.facts.mode ?? 0) & ~S_IFMT;
  }

  set permissions(permissions: number) {
    this.change({ mode: ((this.facts.mode ?? 0) & S_IFMT) | (permissions & ~S_IFMT) });
  }

  change(facts: Facts): void {
    Object.assign(this.facts, facts);
  }

  child(name: string): Entry | undefined {
    const { origin, children } = this;
    if (origin && !children.has(name))
      children.set(name, Entry.onDisk(path.join(origin.path, name), origin.view));
    return children.get(name);
  }

  setChild(name: string, entry: Entry | undefined): void {
    const replaced = this.child(name);
    replaced?.loseName();
    this.children.set(name, entry);
    this.change({ mtimeMs: Date.now(), ctimeMs: Date.now() });
  }

  private loseName(): void {
    if (--this.links === 0) for (const child of this.children.values()) child?.loseName();
  }

  /** In the order of their bytes, as Node lists them. */
  names(): string[] {
    const { origin, children } = this;
    const real = origin ? fs.readdirSync(origin.path) : [];
    const hidden = real.filter((name) => !origin?.view.isListed(path.join(origin.path, name)));
    return [...new Set([...real, ...children.keys()])]
      .filter((name) => !children.has(name) || children.get(name))
      .filter((name) => !hidden.includes(name) || children.get(name)?.isWritten)
      .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  }

  stats(isBig = false): fs.Stats | fs.BigIntStats {
    // Only Node can make a `Stats`, so a new entry borrows any.
    const stats = fs.lstatSync(this.origin?.path ?? process.execPath, { bigint: isBig });
    const size = this.kind === "folder" ? BLOCK : (this.contents?.length ?? 0);
    const numbers = {
      ...this.facts,
      ...(this.isWritten && { size, blksize: BLOCK, blocks: Math.ceil(size / BLOCK) * 8 }),
      ...(this.kind !== "folder" && (this.links !== 1 || !this.origin) && { nlink: this.links }),
    };
    for (const [key, value] of Object.entries(numbers))
      Reflect.set(stats, key, isBig ? BigInt(Math.floor(value)) : value);
    for (const name of TIMES) {
      const ms = this.facts[`${name}Ms`];
      if (ms === undefined) continue;
      Reflect.set(stats, name, new Date(Math.round(ms)));
      if (isBig) Reflect.set(stats, `${name}Ns`, BigInt(Math.floor(ms)) * 1_000_000n);
    }
    return stats;
  }
}
