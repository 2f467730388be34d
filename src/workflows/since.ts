// The suites that a change may concern, found without running them. Where that is in doubt, it does.
import { importsIn } from "../core/code/imports";
import { attempt, Thrown } from "../core/print/reflection";
import { configFileFor } from "../run/cases/config";
import { isInstalled, isSourceFile } from "../run/loader/files";
import type { Resolved } from "../run/loader/resolve";
import { Sources } from "../run/loader/sources";
import { changedSince } from "../run/versions/git";
import { isFolder } from "../store/files";
import { parseStoredFile } from "../store/names";
import type { SuiteFile } from "../suites/found-files";
import { isCasesFile, isSetting } from "../suites/project";
import type { Scope } from "../suites/scope";

/** Code that loads or reads a file whose name is not written in an import. */
const OPENS_ANY_FILE =
  /\b(?:require|import)\s*\(\s*(?:[^"'\s]|(["'])[^"'\n]*\1\s*[^\s)])|import\.meta\.glob|createRequire|\brequire\.context|\b(?:edge|databases|files):/;
const READING_MODULES = /^(?:node:)?(?:fs|child_process|worker_threads|module)\b/;

interface Reading {
  readonly files: ReadonlySet<string>;
  /** What else it may open: any file, or through a package, any that is not code. */
  readonly mayOpen?: "any" | "data";
}

export async function suitesConcernedSince(
  revision: string,
  suites: readonly SuiteFile[],
  { version: { tree } }: Scope,
): Promise<SuiteFile[]> {
  const changed = await changedSince(tree.root, revision);
  if (changed.length === 0) return [];
  // git names a submodule, and not the files in it.
  if (changed.some((file) => isSetting(file) || isFolder(file))) return [...suites];
  const sources = new Sources(tree);
  const belongsToASuite = (file: string): boolean =>
    !!parseStoredFile(file) || isCasesFile(file) || file.endsWith(".inputs.json");
  const others = changed.filter((file) => !belongsToASuite(file));
  return suites.filter((suite) => {
    // A command may read anything.
    if (!suite.isSearchable || changed.some((file) => file.startsWith(suite.prefix))) return true;
    const { files, mayOpen } = readingOf(suite.path, sources);
    const isOpened = (file: string): boolean =>
      mayOpen === "any" || (mayOpen === "data" && !isSourceFile(file));
    return changed.some((file) => files.has(file)) || others.some(isOpened);
  });
}

function readingOf(casesFile: string, sources: Sources): Reading {
  const files = new Set([casesFile, configFileFor(casesFile) ?? casesFile]);
  let mayOpen: Reading["mayOpen"];
  for (const file of files) {
    const text = isSourceFile(file) ? sources.textOf(file) : "";
    if (OPENS_ANY_FILE.test(text)) mayOpen = "any";
    for (const specifier of importsIn(text))
      for (const condition of ["require", "import"] as const) {
        const found = attempt(() => sources.resolve(specifier, file, condition)) as Resolved | Thrown;
        // What cannot be found may be what was deleted.
        if (found instanceof Thrown || READING_MODULES.test(specifier)) mayOpen = "any";
        else if (found.isNative) continue;
        else if (isInstalled(found.file)) mayOpen ??= "data";
        else files.add(found.file);
      }
  }
  return { files, mayOpen };
}
