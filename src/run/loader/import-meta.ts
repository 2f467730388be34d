import path from "node:path";
import { pathToFileURL } from "node:url";
import { isInstalled } from "./files";
import type { Resolved } from "./resolve";

/** What Vite gives under test, and the same on every machine. A cases file may add to it. */
export function bundlerEnvironment(): object {
  return { BASE_URL: "/", MODE: "test", DEV: true, PROD: false, SSR: false };
}

export function importMetaOf(
  { file, query }: Resolved,
  env: object,
  resolve: (specifier: string) => Resolved,
): object {
  const url = pathToFileURL(file).href + query;
  const meta = {
    dirname: path.dirname(file),
    filename: file,
    resolve(specifier: string): string {
      // Node does not look whether a relative URL leads anywhere.
      if (/^\.{0,2}\//.test(specifier)) return new URL(specifier, url).href;
      const found = resolve(specifier);
      return path.isAbsolute(found.file)
        ? pathToFileURL(found.file).href
        : found.file.replace(/^(?:node:)?/, "node:");
    },
    url,
  };
  return Object.assign(Object.create(null) as object, meta, isInstalled(file) ? {} : { env });
}
