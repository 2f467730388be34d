// The functions that read or write what a file holds. Each is Node's own of that name, done on an overlay.
import fs from "node:fs";
import { isObject } from "../../../../core/print/reflection";
import { asSystemCall, refuse } from "./errors";
import { OpenFile, type Flags } from "./open-file";
import type { Opened, Overlay } from "./overlay";
import { bytesIn, optionsIn, permissionsIn, type Options } from "./parameters";

type Position = number | bigint | null | undefined;
type Mode = Options["mode"];

function opened(overlay: Overlay, file: string | number, flags: Flags, mode?: Mode): Opened {
  return typeof file === "number"
    ? overlay.fileOf(file)
    : asSystemCall("open", [file], () => new OpenFile(overlay, file, flags, permissionsIn(mode, 0o666)));
}

export function open(overlay: Overlay, file: string, flags?: Flags | null, mode?: Mode): number {
  return overlay.descriptorFor(opened(overlay, file, flags ?? "r", mode));
}

export function close(overlay: Overlay, descriptor: number): void {
  if (!overlay.descriptors.delete(descriptor)) refuse("EBADF");
}

export function readFile(overlay: Overlay, file: string | number, given?: Options): string | Buffer {
  const { encoding, flag = "r" } = optionsIn(given);
  const source = opened(overlay, file, flag);
  const bytes = asSystemCall("read", [], () => source.read(Infinity));
  return encoding ? bytes.toString(encoding as BufferEncoding) : bytes;
}

export function writeFile(overlay: Overlay, file: string | number, data: string, given?: Options): void {
  const { encoding, flag, mode } = optionsIn(given);
  const target = opened(overlay, file, flag || "w", mode);
  const bytes = bytesIn(data, encoding);
  if (bytes.length > 0) asSystemCall("write", [], () => target.write(bytes));
}

export function appendFile(overlay: Overlay, file: string | number, data: string, given?: Options): void {
  writeFile(overlay, file, data, { ...optionsIn(given), flag: optionsIn(given).flag || "a" });
}

export function truncate(overlay: Overlay, file: string | number, length = 0): void {
  const target = opened(overlay, file, "r+");
  asSystemCall("ftruncate", [], () => target.truncate(length));
}

export const ftruncate = truncate;

export function copyFile(overlay: Overlay, from: string, to: string, mode = 0): void {
  const source = new OpenFile(overlay, from, "r").entry;
  const { O_CREAT, O_EXCL, O_WRONLY, COPYFILE_EXCL } = fs.constants;
  const target = new OpenFile(overlay, to, O_WRONLY | O_CREAT | (mode & COPYFILE_EXCL ? O_EXCL : 0)).entry;
  const isFolder = source.kind === "folder";
  [target.bytes, target.permissions] = [Buffer.from(isFolder ? [] : source.bytes), source.permissions];
  if (!isFolder) return;
  // Node finds out only after it has emptied the target, which it then removes.
  overlay.put(overlay.locate(to, false), undefined);
  refuse("EISDIR");
}

export function read(
  overlay: Overlay,
  descriptor: number,
  buffer: ArrayBufferView,
  ...rest: unknown[]
): number {
  const { part, position } = rangeIn(bytesIn(buffer), rest);
  return part.length === 0 ? 0 : overlay.fileOf(descriptor).read(part.length, position).copy(part);
}

export function write(overlay: Overlay, descriptor: number, data: string, ...rest: unknown[]): number {
  const { part, position } =
    typeof data === "string"
      ? { part: bytesIn(data, rest[1] as BufferEncoding), position: positionIn(rest[0] as Position) }
      : rangeIn(bytesIn(data), rest);
  return overlay.fileOf(descriptor).write(part, position);
}

export function readv(
  overlay: Overlay,
  descriptor: number,
  buffers: ArrayBufferView[],
  at?: Position,
): number {
  const start = positionIn(at);
  return buffers.reduce(
    (count, buffer) =>
      count + read(overlay, descriptor, buffer, { position: start === undefined ? null : start + count }),
    0,
  );
}

export function writev(
  overlay: Overlay,
  descriptor: number,
  buffers: ArrayBufferView[],
  at?: Position,
): number {
  return overlay
    .fileOf(descriptor)
    .write(Buffer.concat(buffers.map((each) => bytesIn(each))), positionIn(at));
}

/** An offset, a length and a position, one after another or as an object. */
function rangeIn(bytes: Buffer, given: unknown[]): { part: Buffer; position?: number } {
  const [first] = given;
  const [offset, length, position] = (
    isObject(first) ? [first.offset, first.length, first.position] : given
  ) as [number?, number?, Position?];
  return {
    part: bytes.subarray(offset ?? 0).subarray(0, length ?? undefined),
    position: positionIn(position),
  };
}

function positionIn(position: Position): number | undefined {
  return /^(?:number|bigint)$/.test(typeof position) && Number(position) >= 0 ? Number(position) : undefined;
}
