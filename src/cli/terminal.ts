import { createStyle, type Style } from "../report/style";

export const EXIT = { same: 0, differs: 1, couldNotRun: 2 } as const;

/** It would change only if a field went away or changed its meaning. */
const JSON_VERSION = 1;

export function terminalStyle(): Style {
  const useColour = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  // Whoever came through npm may not have `assay` on their PATH.
  return createStyle(Boolean(useColour), process.env.npm_command === undefined ? "assay" : "npx assay");
}

export function print(text: string): void {
  process.stdout.write(text);
}

export function printJson(value: object): void {
  print(`${JSON.stringify({ version: JSON_VERSION, ...value }, undefined, 2)}\n`);
}

const CHUNK = 64 * 1024;

/** It waits for a slow reader, and stops when nobody reads any more. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  let chunk = "";
  for (const piece of pieces) {
    if ((chunk += piece).length < CHUNK) continue;
    if (await new Promise((resolve) => process.stdout.write(chunk, resolve))) return;
    chunk = "";
  }
  print(chunk);
}
