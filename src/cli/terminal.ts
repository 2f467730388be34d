import { lazy } from "../core/lazy";
import { createStyle, type Style } from "../report/style";

const annotations = lazy(
  () => require("../report/ci/annotations") as typeof import("../report/ci/annotations"),
);

export const EXIT = { same: 0, differs: 1, couldNotRun: 2 } as const;

/** It would change only if a field went away or changed its meaning. */
const JSON_VERSION = 1;

export function terminalStyle(): Style {
  const useColour = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  // Whoever came through npm may not have `assay` on their PATH.
  return createStyle(Boolean(useColour), process.env.npm_command === undefined ? "assay" : "npx assay");
}

/** For text that goes to a file or a log. */
export function plainStyle(): Style {
  return createStyle(false, terminalStyle().command);
}

export function isUnderActions(): boolean {
  return process.env.GITHUB_ACTIONS === "true";
}

export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(isUnderActions() ? annotations().withoutCommands(text) : text);
}

export function printJson(value: object): void {
  const json = JSON.stringify({ version: JSON_VERSION, ...value }, undefined, 2);
  // GitHub's runner would take that for a command, wherever in a line it stood.
  process.stdout.write(`${json.replaceAll("##[", "#\\u0023[")}\n`);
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
  process.stdout.write(chunk);
}
