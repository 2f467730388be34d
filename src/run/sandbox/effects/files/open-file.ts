import fs from "node:fs";
import type { Entry } from "./entry";
import { refuse } from "./errors";
import type { Opened, Overlay } from "./overlay";

const { O_APPEND, O_CREAT, O_DIRECTORY, O_EXCL, O_NOFOLLOW, O_RDWR, O_TRUNC, O_WRONLY } = fs.constants;

export type Flags = string | number;

export function isForWriting(flags: unknown): boolean {
  const bits = typeof flags === "string" || typeof flags === "number" ? bitsOf(flags) : 0;
  return (bits & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC | O_APPEND)) !== 0;
}

function bitsOf(flags: Flags): number {
  if (typeof flags === "number") return flags;
  const access = flags.includes("+") ? O_RDWR : /[wa]/.test(flags) ? O_WRONLY : 0;
  const creation = flags.includes("w") ? O_CREAT | O_TRUNC : flags.includes("a") ? O_CREAT | O_APPEND : 0;
  return access | creation | (flags.includes("x") ? O_EXCL : 0);
}

/** A file of the overlay that has been opened. Without a position, it is read and written from where it was left. */
export class OpenFile implements Opened {
  readonly entry: Entry;
  private readonly bits: number;
  private position = 0;

  constructor(
    overlay: Overlay,
    readonly name: string,
    flags: Flags,
    permissions = 0o666,
  ) {
    this.bits = bitsOf(flags);
    const mustBeNew = this.has(O_CREAT) && this.has(O_EXCL);
    const follows = !mustBeNew && !this.has(O_NOFOLLOW);
    const place = this.has(O_CREAT) ? overlay.locate(name, follows) : overlay.find(name, follows);
    if (this.has(O_CREAT) && place.wantsFolder) refuse("EISDIR");
    if (place.entry && mustBeNew) refuse("EEXIST");
    this.entry = place.entry ?? overlay.make(place, "file", permissions);
    if (isForWriting(flags)) overlay.changedNames.add(place.name);
    const { kind } = this.entry;
    if (kind === "link") refuse("ELOOP");
    if (kind === "folder" ? isForWriting(flags) : this.has(O_DIRECTORY))
      refuse(kind === "folder" ? "EISDIR" : "ENOTDIR");
    if (this.has(O_TRUNC) || (kind === "device" && isForWriting(flags))) this.entry.bytes = Buffer.alloc(0);
  }

  read(length: number, position?: number): Buffer {
    if (this.has(O_WRONLY)) refuse("EBADF");
    if (this.entry.kind === "folder") refuse("EISDIR");
    const start = position ?? this.position;
    const bytes = Buffer.from(this.entry.bytes.subarray(start, start + length));
    if (position === undefined) this.position += bytes.length;
    return bytes;
  }

  write(bytes: Uint8Array, position?: number): number {
    if (!this.has(O_WRONLY | O_RDWR)) refuse("EBADF");
    if (bytes.length === 0) return 0;
    const start = this.has(O_APPEND) ? this.entry.bytes.length : (position ?? this.position);
    this.entry.bytes = resized(this.entry.bytes, Math.max(this.entry.bytes.length, start + bytes.length));
    this.entry.bytes.set(bytes, start);
    if (position === undefined) this.position = start + bytes.length;
    return bytes.length;
  }

  truncate(length: number): void {
    if (!this.has(O_WRONLY | O_RDWR)) refuse("EINVAL");
    this.entry.bytes = resized(this.entry.bytes, Math.max(0, length));
  }

  private has(bit: number): boolean {
    return (this.bits & bit) !== 0;
  }
}

/** The buffers that were made here with room to spare, so that many small writes do not each copy the file. */
const roomy = new WeakSet<ArrayBufferLike>();

function resized(bytes: Buffer, length: number): Buffer {
  if (roomy.has(bytes.buffer) && length <= bytes.buffer.byteLength)
    return Buffer.from(bytes.buffer, 0, length).fill(0, Math.min(bytes.length, length));
  const larger = Buffer.from(new ArrayBuffer(Math.max(length, 2 * bytes.length)), 0, length);
  roomy.add(larger.buffer);
  bytes.copy(larger);
  return larger;
}
