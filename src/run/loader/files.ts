import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { decodeSaved } from "../../core/saved-text";
import type { Tree } from "../versions/tree";

export function readSource(file: string): string {
  return decodeSaved(fs.readFileSync(file)).toWellFormed();
}

export function isInstalled(file: string): boolean {
  return file.includes(`${path.sep}node_modules${path.sep}`);
}

export function isSourceFile(file: string): boolean {
  return /\.(?:[cm]?[jt]s|[jt]sx)$/.test(file);
}

export function isTypeScript(file: string): boolean {
  return /\.[cm]?tsx?$/.test(file);
}

/** Loads a tool from the project's own packages, as `from` would find it. Undefined if it has none. */
export function requireTool(name: string, from: string, { lender }: Pick<Tree, "lender">): unknown {
  for (const place of lender === undefined ? [from] : [from, path.join(lender, "index.js")]) {
    const require = createRequire(place);
    try {
      require.resolve(name);
    } catch {
      continue;
    }
    return require(name);
  }
  return undefined;
}
