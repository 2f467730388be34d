// How files are named is a promise to users: changing it orphans their approved files.
import path from "node:path";
import { textFromString, textToBytes } from "../core/lossless-text";
import type { Master } from "../core/verdict";

// Well under the 255 bytes that file systems allow, since Windows also limits the whole path.
const MAX_BASE_BYTES = 160;
const HASH_LENGTH = 12;
const UNSAFE = /[<>:"/\\|?*%\p{Cc}\p{Surrogate}\u2028-\u202e\u2066-\u2069]|\.$/gu;
const STORED = /^(.+)\.(approved|received)(\.[^.]+)$/;

/** An approved or received file on disk. */
export interface StoredFile extends Master {
  readonly role: "approved" | "received";
  /** The path without its `.approved.txt` or the like. */
  readonly base: string;
}

/** Percent-encodes what some file system would refuse, so that no two names meet. */
export function fileSafe(name: string): string {
  return name
    .normalize("NFC")
    .replace(UNSAFE, (unsafe) =>
      textToBytes(textFromString(unsafe)).toString("hex").toUpperCase().replace(/../g, "%$&"),
    );
}

/** `stem` is the path of a cases or test file without its ending. */
export function baseFor(stem: string, name: string): string {
  const safeName = fileSafe(name);
  const room = MAX_BASE_BYTES - Buffer.byteLength(path.basename(stem)) - 1;
  if (Buffer.byteLength(safeName) <= room) return `${stem}.${safeName}`;
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const hash = createHash("sha256").update(safeName).digest("hex").slice(0, HASH_LENGTH);
  const { read } = new TextEncoder().encodeInto(
    safeName,
    new Uint8Array(Math.max(0, room - HASH_LENGTH - 1)),
  );
  return `${stem}.${safeName.slice(0, read)}~${hash}`;
}

export function masterAt(base: string, extension: string): Master {
  const ending = extension.replace(/^\./, "");
  return { approved: `${base}.approved.${ending}`, received: `${base}.received.${ending}` };
}

export function parseStoredFile(file: string): StoredFile | undefined {
  const [, name, role, ending] = STORED.exec(path.basename(file)) ?? [];
  if (role !== "approved" && role !== "received") return undefined;
  const base = path.join(path.dirname(file), name ?? "");
  return { role, base, ...masterAt(base, ending ?? "") };
}

/** Names with one key are one file on Windows and macOS. */
export function collisionKey(file: string): string {
  return file.normalize("NFC").toUpperCase().toLowerCase();
}

export function withoutVariant(base: string): string {
  return base.replace(/@[^@\\/]+$/, "");
}
