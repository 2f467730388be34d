import fs from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import path from "node:path";
import { fieldOf } from "../../core/errors";
import { isFile } from "../../store/files";
import { esbuild } from "./compile";
import { isInstalled, isTypeScript } from "./files";
import { relocated, type Tree } from "../versions/tree";
import type { Tsconfigs } from "./tsconfigs";

const TYPESCRIPT_ENDINGS = [".ts", ".tsx", ".mts", ".cts"];
const JAVASCRIPT_ENDINGS = [".js", ".jsx", ".mjs", ".cjs"];
export const OWN_PACKAGE = /^golden-assay(\/|$)/;

export interface Resolved {
  readonly file: string;
  /** Project modules load afresh for each input. Node loads the rest, once. */
  readonly isProject: boolean;
}

/** Finds what an import means, as TypeScript and then Node would. */
export function resolveImport(
  specifier: string,
  importer: string,
  tsconfigs: Tsconfigs,
  tree?: Tree,
): Resolved {
  if (isBuiltin(specifier)) return { file: specifier, isProject: false };
  if (OWN_PACKAGE.test(specifier)) return { file: require.resolve(specifier), isProject: false };
  const found = fs.realpathSync(
    candidatesFor(specifier, importer, tsconfigs)
      .flatMap((candidate) => spellingsOf(candidate, importer))
      .find(isFile) ?? resolvePackage(specifier, importer, tree),
  );
  if (isInstalled(found) || found.endsWith(".node")) return { file: found, isProject: false };
  // A workspace link or an absolute path may lead to the other tree's code, which would hide a difference.
  return {
    file: tree && !specifier.startsWith(".") ? fs.realpathSync(relocated(tree, found)) : found,
    isProject: true,
  };
}

function candidatesFor(specifier: string, importer: string, tsconfigs: Tsconfigs): string[] {
  if (specifier.startsWith("file:")) {
    return [(require("node:url") as typeof import("node:url")).fileURLToPath(specifier)];
  }
  const isPath = /^\.\.?(\/|$)/.test(specifier) || path.isAbsolute(specifier);
  return isPath ? [path.resolve(path.dirname(importer), specifier)] : tsconfigs.pathsFor(specifier, importer);
}

/** TypeScript source wins over JavaScript beside it, which may be a stale build. */
function spellingsOf(candidate: string, importer: string): string[] {
  const asSource = [candidate.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"), candidate.replace(/\.js$/, ".tsx")];
  const [exact, endings] = isTypeScript(importer)
    ? [
        [...asSource, candidate],
        [...TYPESCRIPT_ENDINGS, ...JAVASCRIPT_ENDINGS, ".json"],
      ]
    : [
        [candidate, ...asSource],
        [...JAVASCRIPT_ENDINGS, ".json", ...TYPESCRIPT_ENDINGS],
      ];
  return [
    ...exact,
    ...endings.map((ending) => candidate + ending),
    ...endings.map((ending) => path.join(candidate, `index${ending}`)),
  ];
}

function resolvePackage(specifier: string, importer: string, tree?: Tree): string {
  try {
    return createRequire(importer).resolve(specifier);
  } catch (error) {
    const isMissing = fieldOf(error, "code") === "MODULE_NOT_FOUND" && !specifier.startsWith("#");
    if (!isMissing) return resolveAsImport(specifier, importer);
    if (tree?.lender === undefined || specifier.startsWith(".") || path.isAbsolute(specifier)) throw error;
    const borrowed = fs.realpathSync(resolvePackage(specifier, path.join(tree.lender, "index.js")));
    if (!isInstalled(borrowed) && relocated(tree, borrowed) === borrowed) throw error;
    return borrowed;
  }
}

/** `require.resolve` cannot see a package that exports only under the `import` condition. */
function resolveAsImport(specifier: string, importer: string): string {
  const folder = path.dirname(importer);
  const { metafile } = esbuild().buildSync({
    stdin: { contents: `import ${JSON.stringify(specifier)}`, resolveDir: folder },
    absWorkingDir: folder,
    loader: Object.fromEntries(
      [...TYPESCRIPT_ENDINGS, ...JAVASCRIPT_ENDINGS].map((ending) => [ending, "empty"]),
    ),
    bundle: true,
    platform: "node",
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  return path.resolve(folder, metafile.inputs["<stdin>"]?.imports[0]?.path ?? specifier);
}
