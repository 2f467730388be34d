// What can be told of a source file without compiling it.
import fs from "node:fs";
import path from "node:path";
import { decodeSaved } from "../../core/saved-text";

export function readSource(file: string): string {
  return decodeSaved(fs.readFileSync(file)).toWellFormed();
}

export function isInstalled(file: string): boolean {
  return file.includes(`${path.sep}node_modules${path.sep}`);
}

export function isTypeScript(file: string): boolean {
  return /\.[cm]?tsx?$/.test(file);
}
