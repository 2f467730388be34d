// The ways in which Node's file functions take their arguments and give their results.
import path from "node:path";
import { fileURLToPath } from "node:url";
import { isObject } from "../../../../core/print/reflection";

export interface Options {
  readonly encoding?: BufferEncoding | "buffer" | null;
  readonly flag?: string | number;
  readonly mode?: string | number;
  readonly recursive?: boolean;
  readonly force?: boolean;
  readonly withFileTypes?: boolean;
  readonly bigint?: boolean;
  readonly throwIfNoEntry?: boolean;
}

/** A path's text, if it is a path. */
export function pathIn(file: unknown): string | undefined {
  if (typeof file === "string") return file;
  if (file instanceof Uint8Array) return Buffer.from(file).toString();
  return isObject(file) && file.protocol === "file:" ? fileURLToPath(String(file.href)) : undefined;
}

export function absolutePathIn(file: unknown): string | undefined {
  const text = pathIn(file);
  return text ? path.resolve(text) : undefined;
}

/** Whether a path leads to the code's own output, or to nowhere. */
export function isOutputDevice(file: unknown): boolean {
  return (
    typeof file === "string" &&
    /^\/(?:dev\/(?:std(?:out|err)|fd\/[12]|null)|proc\/self\/fd\/[12])$/.test(file)
  );
}

export function optionsIn(given: Options | string | null | undefined): Options {
  return typeof given === "string" ? { encoding: given as BufferEncoding } : (given ?? {});
}

export function permissionsIn(mode: string | number | null | undefined, usual: number): number {
  return typeof mode === "string" ? parseInt(mode, 8) : (mode ?? usual);
}

export function bytesIn(data: string | ArrayBufferView, encoding?: Options["encoding"]): Buffer {
  return typeof data === "string"
    ? Buffer.from(data, (encoding ?? "utf8") as BufferEncoding)
    : Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

export function encoded(text: string | Buffer, encoding: Options["encoding"]): string | Buffer {
  return encoding === "buffer" ? Buffer.from(text) : Buffer.from(text).toString(encoding ?? "utf8");
}

/** Bytes that are text are shown as text. */
export function shown(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(shown);
  return Buffer.isBuffer(data) && Buffer.from(String(data)).equals(data) ? String(data) : data;
}
