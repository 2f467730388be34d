import type { Both } from "../both";
import { asBuffer } from "../lossless-text";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** How two PNG files differ as pictures. `box` holds every changed pixel. */
export type PixelDifference =
  | ({ readonly kind: "resized" } & Both<Size>)
  | {
      readonly kind: "repainted";
      readonly count: number;
      readonly size: Size;
      readonly box: Size & { readonly x: number; readonly y: number };
    }
  | { readonly kind: "same pixels" | "unreadable" };

const SIGNATURE = "89504e47";
const MAX_PIXELS = 50_000_000;
const CHANNELS = 4;

/** None unless both are still PNG pictures that fit in memory. Any difference in a pixel counts, however faint. */
export function pixelDifference(
  beforeBytes: Uint8Array,
  afterBytes: Uint8Array,
): PixelDifference | undefined {
  const files = [asBuffer(beforeBytes), asBuffer(afterBytes)];
  if (!files.every(isStillPng)) return undefined;
  const [before, after] = files.map(decoded);
  if (!before || !after) return { kind: "unreadable" };
  const { width, height } = after.size;
  if (before.size.width !== width || before.size.height !== height)
    return { kind: "resized", before: before.size, after: after.size };

  let [count, left, top, right, bottom] = [0, width, height, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    let isSame = true;
    for (let at = pixel * CHANNELS; isSame && at < (pixel + 1) * CHANNELS; at++)
      isSame = before.sample(at) === after.sample(at);
    if (isSame) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    count++;
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
  }
  const box = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  return count === 0 ? { kind: "same pixels" } : { kind: "repainted", count, size: after.size, box };
}

function isStillPng(file: Buffer): boolean {
  if (file.toString("hex", 0, 4) !== SIGNATURE) return false;
  const isAnimated = file.subarray(0, Math.max(0, file.indexOf("IDAT"))).includes("acTL");
  return !isAnimated && (file.length < 24 || file.readUInt32BE(16) * file.readUInt32BE(20) <= MAX_PIXELS);
}

/** Samples are scaled to 16 bits, so that files of any depth can be compared and nothing is rounded away. */
function decoded(file: Buffer): { size: Size; sample: (at: number) => number } | undefined {
  const { PNG } = require("pngjs") as typeof import("pngjs");
  try {
    const isDeep = file[24] === 16;
    const { width, height, data } = PNG.sync.read(file, { skipRescale: isDeep });
    return { size: { width, height }, sample: (at) => (data[at] ?? 0) * (isDeep ? 1 : 257) };
  } catch {
    return undefined;
  }
}
